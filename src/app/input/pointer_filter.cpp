#include "app/input/pointer_filter.h"

#include <QMouseEvent>
#include <cmath>

#include "app/view/world_view.h"

namespace fb {
namespace {

constexpr int mouse_id = -1;

}  // namespace

PointerFilter::PointerFilter(WorldView& view, GestureRecognizer& recognizer) : view_(view), recognizer_(recognizer) {
  view.viewport()->setAttribute(Qt::WA_AcceptTouchEvents);
  view.viewport()->installEventFilter(this);
  view.setContextMenuPolicy(Qt::PreventContextMenu);
  hold_timer_.setSingleShot(true);
  hold_timer_.setTimerType(Qt::PreciseTimer);
  connect(&hold_timer_, &QTimer::timeout, this, [this] { recognizer_.poll(); });
}

bool PointerFilter::eventFilter(QObject* /*watched*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd: {
      const auto& touch = dynamic_cast<QTouchEvent&>(*event);
      // A trackpad's fingers are not on the picture; it also sends mouse, wheel and zoom events.
      if (touch.deviceType() == QInputDevice::DeviceType::TouchPad) return false;
      take_touch(touch);
      break;
    }
    case QEvent::TouchCancel: recognizer_.cancel(); break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove: take_mouse(dynamic_cast<QMouseEvent&>(*event)); break;
    case QEvent::Wheel: take_wheel(dynamic_cast<QWheelEvent&>(*event)); break;
    case QEvent::NativeGesture: {
      const auto& gesture = dynamic_cast<QNativeGestureEvent&>(*event);
      if (gesture.gestureType() == Qt::ZoomNativeGesture) view_.zoom(1 + gesture.value(), gesture.position());
      break;
    }
    default: return false;
  }
  // Otherwise Qt would send a touch again as a mouse event.
  event->accept();
  return true;
}

void PointerFilter::press(int id, QPointF at, Pointer pointer) {
  // Taking the focus commits a field that is being typed in.
  view_.setFocus(Qt::MouseFocusReason);
  view_.hold_still();
  recognizer_.press(id, at, pointer);
  hold_timer_.start(GestureRecognizer::hold_time + std::chrono::milliseconds(5));
}

void PointerFilter::take_touch(const QTouchEvent& event) {
  // A release can be lost, as when a menu opens, so each new touch starts afresh.
  if (event.type() == QEvent::TouchBegin) recognizer_.cancel();
  std::map<int, QPointF> positions;
  for (const QEventPoint& point : event.points()) {
    if (point.state() == QEventPoint::Pressed) press(point.id(), point.position(), Pointer::Finger);
    if (point.state() != QEventPoint::Stationary) positions[point.id()] = point.position();
  }
  recognizer_.move(positions);
  for (const QEventPoint& point : event.points()) {
    if (point.state() == QEventPoint::Released) recognizer_.release(point.id());
  }
}

void PointerFilter::take_mouse(const QMouseEvent& event) {
  if (event.deviceType() == QInputDevice::DeviceType::TouchScreen) return;
  const bool pressed = event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick;
  if (pressed) {
    recognizer_.cancel();
    if (event.buttons() != event.button()) return;
    press(mouse_id, event.position(),
          event.button() == Qt::RightButton ? Pointer::SecondaryButton : Pointer::PrimaryButton);
    return;
  }
  recognizer_.move({{mouse_id, event.position()}});
  if (event.type() == QEvent::MouseButtonRelease) recognizer_.release(mouse_id);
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
