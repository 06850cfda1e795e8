#pragma once

class QPointerEvent;

namespace fb {

/// Whether it comes from a finger on the picture, even if it is a mouse event that was made from the touch.
bool is_from_touch_screen(const QPointerEvent& event);

/// Qt turns the strokes of a pen into mouse events that name it.
bool is_from_pen(const QPointerEvent& event);

}  // namespace fb
