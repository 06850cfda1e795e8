#include "app/input/pointer_filter.h"

#include <QMouseEvent>
#include <cmath>

#include "app/view/world_view.h"

namespace fb {

PointerFilter::PointerFilter(WorldView& view, GestureRecognizer& recognizer)
    : PointerFeed(*view.viewport(), recognizer), view_(view) {
  view.setContextMenuPolicy(Qt::PreventContextMenu);
}

bool PointerFilter::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Wheel) {
    take_wheel(dynamic_cast<QWheelEvent&>(*event));
  } else if (event->type() == QEvent::NativeGesture) {
    const auto& gesture = dynamic_cast<QNativeGestureEvent&>(*event);
    if (gesture.gestureType() == Qt::ZoomNativeGesture) view_.zoom(1 + gesture.value(), gesture.position());
  } else {
    return PointerFeed::eventFilter(watched, event);
  }
  event->accept();
  return true;
}

void PointerFilter::prepare_for_press() {
  // Taking the focus commits a field that is being typed in.
  view_.setFocus(Qt::MouseFocusReason);
  view_.hold_still();
}

void PointerFilter::take_wheel(const QWheelEvent& event) {
  constexpr double angle_per_doubling = 480;
  if (event.phase() != Qt::NoScrollPhase && !event.modifiers().testFlag(Qt::ControlModifier)) {
    view_.pan(event.pixelDelta());
  } else {
    view_.zoom(std::exp2(event.angleDelta().y() / angle_per_doubling), event.position());
  }
}

}  // namespace fb
