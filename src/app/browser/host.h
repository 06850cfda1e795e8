#pragma once

#include <emscripten/val.h>

#include <QString>
#include <functional>
#include <string>
#include <string_view>

// The page's side of the app, which is `host` in web/site/host.js.
namespace fb {

using emscripten::val;

val host();

/// A JavaScript object whose `call(value)` runs `action`, until its `delete()`.
val callback(std::function<void(const val&)> action);

val js_text(const QString& text);
QString qt_text(const val& text);
/// A view that is good only until C++ next allocates.
val js_bytes(std::string_view bytes);

}  // namespace fb
