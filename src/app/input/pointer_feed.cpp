#include "app/input/pointer_feed.h"

#include <QAbstractButton>
#include <QMouseEvent>
#include <cmath>

#include "app/input/devices.h"
#include "app/input/touch_router.h"

namespace fb {
namespace {

constexpr int mouse_id = -1;

}  // namespace

PointerFeed::PointerFeed(QWidget& surface, GestureRecognizer& recognizer) : surface_(surface), recognizer_(recognizer) {
  surface.setAttribute(Qt::WA_AcceptTouchEvents);
  surface.installEventFilter(this);
  hold_timer_.setSingleShot(true);
  hold_timer_.setTimerType(Qt::PreciseTimer);
  connect(&hold_timer_, &QTimer::timeout, this, [this] { recognizer_.poll(); });
}

bool PointerFeed::eventFilter(QObject* /*watched*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd: {
      const auto& touch = dynamic_cast<QTouchEvent&>(*event);
      // A trackpad's fingers are not on the picture; it also sends mouse, wheel and zoom events.
      if (!is_from_touch_screen(touch) || starts_on_a_button(touch)) return false;
      take_touch(touch);
      break;
    }
    case QEvent::TouchCancel: recognizer_.cancel(); break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove: take_mouse(dynamic_cast<QMouseEvent&>(*event)); break;
    case QEvent::Wheel: take_wheel(dynamic_cast<QWheelEvent&>(*event)); break;
    case QEvent::NativeGesture: take_gesture(dynamic_cast<QNativeGestureEvent&>(*event)); break;
    default: return false;
  }
  // Otherwise Qt would send a touch again as a mouse event.
  event->accept();
  return true;
}

bool PointerFeed::starts_on_a_button(const QTouchEvent& event) const {
  return event.type() == QEvent::TouchBegin &&
         qobject_cast<QAbstractButton*>(surface_.childAt(event.points().front().position().toPoint())) != nullptr;
}

void PointerFeed::press(int id, QPointF at, Pointer pointer) {
  prepare_for_press();
  recognizer_.press(id, at, pointer);
  hold_timer_.start(GestureRecognizer::hold_time + std::chrono::milliseconds(5));
}

void PointerFeed::take_touch(const QTouchEvent& event) {
  // A release can be lost, as when a menu opens, so each new touch starts afresh.
  if (event.type() == QEvent::TouchBegin) recognizer_.cancel();
  std::map<int, QPointF> positions;
  for (const QEventPoint& point : event.points()) {
    if (point.state() == QEventPoint::Pressed && TouchRouter::control_under(point, surface_) == nullptr)
      press(point.id(), point.position(), Pointer::Finger);
    if (point.state() != QEventPoint::Stationary) positions[point.id()] = point.position();
  }
  recognizer_.move(positions);
  for (const QEventPoint& point : event.points()) {
    if (point.state() == QEventPoint::Released) recognizer_.release(point.id());
  }
}

void PointerFeed::take_mouse(const QMouseEvent& event) {
  if (is_from_touch_screen(event)) return;
  const bool pressed = event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick;
  if (pressed) {
    recognizer_.cancel();
    if (event.buttons() != event.button()) return;
    const Pointer tip = is_from_pen(event) ? Pointer::Finger : Pointer::PrimaryButton;
    press(mouse_id, event.position(), event.button() == Qt::RightButton ? Pointer::SecondaryButton : tip);
    return;
  }
  recognizer_.move({{mouse_id, event.position()}});
  if (event.type() == QEvent::MouseButtonRelease) recognizer_.release(mouse_id);
}

double PointerFeed::magnification(const QWheelEvent& event) {
  constexpr double angle_per_doubling = 480;
  return std::exp2(event.angleDelta().y() / angle_per_doubling);
}

// Windows and browsers send a pinch as the wheel with Ctrl.
void PointerFeed::take_wheel(const QWheelEvent& event) {
  event.modifiers().testFlag(Qt::ControlModifier) ? magnify(event.position(), magnification(event)) : scroll(event);
}

// Qt leaves the position of this event in the coordinates of the window.
void PointerFeed::take_gesture(const QNativeGestureEvent& event) {
  if (event.gestureType() == Qt::BeginNativeGesture) prepare_for_press();
  if (event.gestureType() == Qt::ZoomNativeGesture)
    magnify(surface_.mapFromGlobal(event.globalPosition()), 1 + event.value());
}

}  // namespace fb
