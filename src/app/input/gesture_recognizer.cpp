#include "app/input/gesture_recognizer.h"

#include <QLineF>
#include <QtMath>
#include <algorithm>
#include <cmath>
#include <utility>

namespace fb {
namespace {

// How far a press may wander and still be a tap, in pixels.
constexpr double finger_slop = 10;
constexpr double mouse_slop = 4;
constexpr double double_tap_reach = 30;

std::chrono::milliseconds steady_time() {
  return std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace

GestureRecognizer::GestureRecognizer(GestureHandler& handler) : handler_(handler), clock_(steady_time) {}

bool GestureRecognizer::has_strayed() const {
  const double slop = pointer_ == Pointer::Finger ? finger_slop : mouse_slop;
  return std::ranges::any_of(
      contacts_, [&](const auto& entry) { return QLineF(entry.second.from, entry.second.at).length() > slop; });
}

bool GestureRecognizer::has_rested() const {
  return pointer_ == Pointer::Finger && clock_() - pressed_at_ >= hold_time;
}

void GestureRecognizer::leave_single_press() {
  if (phase_ == Phase::Pressed) handler_.hold(std::nullopt);
  if (phase_ == Phase::Dragging || phase_ == Phase::Twisting) handler_.cancel_drag();
}

void GestureRecognizer::press(int id, QPointF at, Pointer pointer) {
  if (contacts_.size() >= 2 || contacts_.contains(id)) return;
  contacts_[id] = {at, at};
  const std::optional<Tap> tap = std::exchange(last_tap_, std::nullopt);
  if (contacts_.size() == 2) {
    leave_single_press();
    phase_ = phase_ == Phase::Pressed ? Phase::TwoPressed : Phase::Pinching;
    for (auto& [key, contact] : contacts_) contact.from = contact.at;
    first_spread_ = QLineF(contacts_.begin()->second.at, contacts_.rbegin()->second.at).length();
    twist_ = 0;
    return;
  }
  phase_ = Phase::Pressed;
  pointer_ = pointer;
  pressed_at_ = clock_();
  follows_tap_ = tap && pressed_at_ - tap->time <= double_tap_time && QLineF(tap->at, at).length() <= double_tap_reach;
}

void GestureRecognizer::move(const std::map<int, QPointF>& positions) {
  if (contacts_.empty()) return;
  for (auto& [id, contact] : contacts_) {
    if (const auto moved = positions.find(id); moved != positions.end()) contact.at = moved->second;
  }
  const Contact& first = contacts_.begin()->second;
  if (phase_ == Phase::Pressed && has_strayed()) {
    const bool held =
        pointer_ == Pointer::SecondaryButton || has_rested() || (follows_tap_ && pointer_ == Pointer::Finger);
    leave_single_press();
    phase_ = Phase::Dragging;
    handler_.begin_drag(first.from, held ? DragKind::Held : DragKind::Plain);
  }
  if (phase_ == Phase::TwoPressed && has_strayed()) phase_ = Phase::Pinching;

  if (phase_ == Phase::Dragging) {
    handler_.drag_to(first.at);
  } else if (phase_ == Phase::Pinching || phase_ == Phase::Twisting) {
    follow_two_fingers();
  }
}

void GestureRecognizer::follow_two_fingers() {
  constexpr double least_twist = 0.17;
  Contact& first = contacts_.begin()->second;
  Contact& last = contacts_.rbegin()->second;
  const QLineF before(std::exchange(first.from, first.at), std::exchange(last.from, last.at));
  const QLineF after(first.at, last.at);
  const bool apart = std::min(before.length(), after.length()) > finger_slop;
  if (apart) twist_ += qDegreesToRadians(std::remainder(before.angleTo(after), 360));
  const bool only_turns = std::abs(twist_) > least_twist && std::abs(std::log(after.length() / first_spread_)) < 0.25;
  if (phase_ == Phase::Pinching && only_turns && handler_.begin_twist(first.at, last.at)) phase_ = Phase::Twisting;
  phase_ == Phase::Twisting
      ? handler_.twist(twist_)
      : handler_.pinch(before.center(), after.center(), apart ? after.length() / before.length() : 1);
}

void GestureRecognizer::release(int id) {
  if (!contacts_.contains(id)) return;
  const QPointF first = contacts_.begin()->second.from;
  const QPointF last = contacts_.rbegin()->second.from;
  contacts_.erase(id);
  // The finger that stays after a pinch must not start dragging whatever is under it.
  const Phase phase = std::exchange(phase_, contacts_.empty() ? Phase::Idle : Phase::Spent);
  if (phase == Phase::Pressed) finish_tap(first);
  if (phase == Phase::Dragging || phase == Phase::Twisting) handler_.end_drag();
  if (phase == Phase::TwoPressed && !has_rested()) finish_two_finger_tap(first, last);
}

void GestureRecognizer::finish_two_finger_tap(QPointF first, QPointF second) {
  const QPointF middle = (first + second) / 2;
  const std::optional<Tap> tap = std::exchange(last_two_finger_tap_, std::nullopt);
  if (tap && pressed_at_ - tap->time <= double_tap_time && QLineF(tap->at, middle).length() <= 2 * double_tap_reach) {
    handler_.two_finger_double_tap();
  } else {
    last_two_finger_tap_ = {middle, clock_()};
    handler_.two_finger_tap(first, second);
  }
}

void GestureRecognizer::finish_tap(QPointF at) {
  handler_.hold(std::nullopt);
  if (pointer_ == Pointer::SecondaryButton) {
    handler_.context_tap(at);
  } else if (has_rested()) {
    handler_.tap(at);  // A long press is neither half of a double tap.
  } else if (follows_tap_) {
    handler_.double_tap(at);
  } else {
    last_tap_ = {at, clock_()};
    handler_.tap(at);
  }
}

void GestureRecognizer::cancel() {
  leave_single_press();
  phase_ = Phase::Idle;
  contacts_.clear();
}

void GestureRecognizer::poll() {
  if (phase_ == Phase::Pressed && has_rested()) handler_.hold(contacts_.begin()->second.from);
}

}  // namespace fb
