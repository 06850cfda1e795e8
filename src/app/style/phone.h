#pragma once

#include <QSize>
#include <QWidget>

namespace fb {

/// No window on the desktop is smaller. A page on a phone is, and gets a plainer layout.
inline constexpr QSize least_window(600, 560);

inline bool is_narrow(const QWidget& widget) { return widget.width() < least_window.width(); }

/// A phone on its side.
inline bool is_low(const QWidget& page) {
  return page.height() < least_window.height() && page.width() > page.height();
}

}  // namespace fb
