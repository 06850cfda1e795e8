#include "app/style/flick_scroller.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <cmath>
#include <utility>

namespace fb {

FlickScroller::FlickScroller(QWidget& viewport) : QObject(&viewport), viewport_(viewport) {
  QScroller* scroller = QScroller::scroller(&viewport);
  QScrollerProperties properties = scroller->scrollerProperties();
  properties.setScrollMetric(QScrollerProperties::DragStartDistance, 0.0);
  const QVariant never = QVariant::fromValue(QScrollerProperties::OvershootAlwaysOff);
  properties.setScrollMetric(QScrollerProperties::HorizontalOvershootPolicy, never);
  properties.setScrollMetric(QScrollerProperties::VerticalOvershootPolicy, never);
  scroller->setScrollerProperties(properties);
  clock_.start();
  QCoreApplication::instance()->installEventFilter(this);
}

bool FlickScroller::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  const bool is_press = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
  if (!is_press && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease) return false;
  auto* target = qobject_cast<QWidget*>(watched);
  if (target == nullptr || !viewport_.isAncestorOf(target)) return false;
  const auto& mouse = *static_cast<QMouseEvent*>(event);
  if (is_press) return mouse.button() == Qt::LeftButton && press(*target, mouse);
  return type == QEvent::MouseMove ? move(mouse) : release(mouse);
}

bool FlickScroller::press(QWidget& target, const QMouseEvent& event) {
  // A touch on a coasting list only catches it.
  const bool coasting = QScroller::scroller(&viewport_)->state() == QScroller::Scrolling;
  QScroller::scroller(&viewport_)->stop();
  feed(QScroller::InputPress, event);
  const bool can_scroll = QScroller::scroller(&viewport_)->state() != QScroller::Inactive;
  stroke_ = can_scroll ? Stroke::Undecided : Stroke::None;
  if (coasting) stroke_ = Stroke::Scrolling;
  pressed_ = &target;
  pressed_at_ = event.globalPosition();
  return coasting;
}

bool FlickScroller::move(const QMouseEvent& event) {
  constexpr double slop = 10;
  if (stroke_ == Stroke::None || !event.buttons().testFlag(Qt::LeftButton)) return false;
  if (stroke_ == Stroke::Undecided) {
    const QPointF travel = event.globalPosition() - pressed_at_;
    if (travel.manhattanLength() < slop) return true;
    stroke_ = Stroke::None;
    if (std::abs(travel.x()) > std::abs(travel.y())) return false;
    cancel_press();
    stroke_ = Stroke::Scrolling;
  }
  feed(QScroller::InputMove, event);
  return true;
}

bool FlickScroller::release(const QMouseEvent& event) {
  if (std::exchange(stroke_, Stroke::None) != Stroke::Scrolling) return false;
  feed(QScroller::InputRelease, event);
  return true;
}

// Always at the left edge, since a scroll area will not start to scroll from a slider.
void FlickScroller::feed(QScroller::Input input, const QMouseEvent& event) {
  QScroller::scroller(&viewport_)
      ->handleInput(input, {0, viewport_.mapFromGlobal(event.globalPosition()).y()}, clock_.elapsed());
}

// A release far outside a control lets it go without acting.
void FlickScroller::cancel_press() {
  if (!pressed_) return;
  const QPointF far_away(-QWIDGETSIZE_MAX, -QWIDGETSIZE_MAX);
  QMouseEvent release(QEvent::MouseButtonRelease, far_away, far_away, Qt::LeftButton, Qt::NoButton, Qt::NoModifier);
  QCoreApplication::sendEvent(pressed_, &release);
  if (pressed_) pressed_->clearFocus();
}

}  // namespace fb
