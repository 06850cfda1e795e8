#include "app/input/touch_router.h"

#include <QApplication>
#include <QMouseEvent>
#include <QWindow>
#include <algorithm>
#include <utility>

#include "app/input/devices.h"

namespace fb {
namespace {

constexpr const char* takes_any_finger = "takes_any_finger";

void send_as_mouse(QWidget* control, QEvent::Type type, QPointF global) {
  if (control == nullptr) return;
  QMouseEvent mouse(type, control->mapFromGlobal(global), global,
                    type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                    type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, Qt::NoModifier);
  QCoreApplication::sendEvent(control, &mouse);
}

}  // namespace

TouchRouter::TouchRouter(QWidget& window) : QObject(&window), window_(window) { qApp->installEventFilter(this); }

void TouchRouter::give_any_finger(QWidget& control) { control.setProperty(takes_any_finger, true); }

QWidget* TouchRouter::control_under(const QEventPoint& finger, const QWidget& widget) {
  QWidget* under = widget.window()->childAt(widget.window()->mapFromGlobal(finger.globalPosition().toPoint()));
  return under != nullptr && under->property(takes_any_finger).toBool() ? under : nullptr;
}

// Each event comes first to a native window, which may be a menu's, and from there to a widget.
bool TouchRouter::eventFilter(QObject* watched, QEvent* event) {
  switch (event->type()) {
    case QEvent::TouchBegin:
      if (watched->isWindowType()) {
        // A release can be lost, as when a menu opens.
        let_all_go();
        touch_is_taken_ = is_mouse_down_ = false;
      }
      [[fallthrough]];
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd:
      // Only a widget that accepted the beginning hears the rest.
      if (watched->isWidgetType() && event->type() != QEvent::TouchBegin) touch_is_taken_ = true;
      if (watched == window_.windowHandle()) route(dynamic_cast<QTouchEvent&>(*event));
      return false;
    case QEvent::TouchCancel: let_all_go(); return false;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove: return watched->isWindowType() && is_echo(dynamic_cast<QMouseEvent&>(*event));
    default: return false;
  }
}

void TouchRouter::route(const QTouchEvent& touch) {
  if (!is_from_touch_screen(touch)) return;
  for (const QEventPoint& finger : touch.points()) {
    if (finger.state() == QEventPoint::Pressed && QApplication::activePopupWidget() == nullptr) {
      QWidget* control = control_under(finger, window_);
      if (control == nullptr ||
          std::ranges::any_of(held_, [control](const auto& each) { return each.second == control; }))
        continue;
      touch_is_taken_ = true;
      held_[finger.id()] = control;
      send_as_mouse(control, QEvent::MouseButtonPress, finger.globalPosition());
    } else if (finger.state() == QEventPoint::Updated && held_.contains(finger.id())) {
      send_as_mouse(held_[finger.id()], QEvent::MouseMove, finger.globalPosition());
    } else if (finger.state() == QEventPoint::Released && held_.contains(finger.id())) {
      send_as_mouse(held_.extract(finger.id()).mapped(), QEvent::MouseButtonRelease, finger.globalPosition());
    }
  }
}

// A release far outside a control lets it go without acting.
void TouchRouter::let_all_go() {
  for (const auto& [finger, control] : std::exchange(held_, {}))
    send_as_mouse(control, QEvent::MouseButtonRelease, {-QWIDGETSIZE_MAX, -QWIDGETSIZE_MAX});
}

bool TouchRouter::is_echo(const QMouseEvent& mouse) {
  if (!is_from_touch_screen(mouse)) return false;
  if (touch_is_taken_ && !is_mouse_down_) return true;
  if (mouse.type() != QEvent::MouseMove) is_mouse_down_ = mouse.type() != QEvent::MouseButtonRelease;
  return false;
}

}  // namespace fb
