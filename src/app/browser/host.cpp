#include "app/browser/host.h"

#include <emscripten/bind.h>

#include <utility>

namespace fb {
namespace {

struct HostCallback {
  std::function<void(const val&)> action;

  void call(const val& value) const { action(value); }
};

EMSCRIPTEN_BINDINGS(freebody) { emscripten::class_<HostCallback>("Callback").function("call", &HostCallback::call); }

}  // namespace

val host() { return val::module_property("host"); }

val callback(std::function<void(const val&)> action) { return val(HostCallback{std::move(action)}); }

val js_text(const QString& text) { return val(text.toStdString()); }

QString qt_text(const val& text) { return QString::fromStdString(text.as<std::string>()); }

val js_bytes(std::string_view bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data())));
}

}  // namespace fb
