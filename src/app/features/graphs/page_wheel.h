#pragma once

#include <QtGlobal>

class QWheelEvent;

namespace fb {

/// Turns a page for each notch of a wheel, but only one for a whole stroke on a trackpad, with the glide after it.
class PageWheel {
 public:
  /// 1 for the next page, -1 for the one before, or 0.
  int pages_for(const QWheelEvent& event);

 private:
  int travel_ = 0;
  bool is_smooth_ = false;
  bool has_turned_ = false;
  quint64 last_time_ = 0;
};

}  // namespace fb
