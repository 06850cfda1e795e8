#pragma once

#include <QPointF>
#include <chrono>
#include <functional>
#include <map>
#include <optional>

namespace fb {

/// What presses. A pen counts as a finger. The secondary button does at once what a finger does after a hold.
enum class Pointer { Finger, PrimaryButton, SecondaryButton };

/// A held drag follows a hold or a tap, or uses the secondary button.
enum class DragKind { Plain, Held };

class GestureHandler {
 public:
  GestureHandler() = default;
  GestureHandler(const GestureHandler&) = delete;
  GestureHandler& operator=(const GestureHandler&) = delete;
  virtual ~GestureHandler() = default;

  virtual void tap(QPointF at) = 0;
  /// Follows the tap that was its first half. A click of the secondary button is a context tap.
  virtual void double_tap(QPointF at) = 0;
  virtual void context_tap(QPointF at) = 0;
  virtual void two_finger_tap(QPointF first, QPointF second) = 0;
  /// Follows the two-finger tap that was its first half.
  virtual void two_finger_double_tap() {}
  /// A finger has rested for long enough that a drag would now be a held one; or, with nothing, it no longer rests.
  virtual void hold(std::optional<QPointF> at) = 0;

  virtual void begin_drag(QPointF from, DragKind kind) = 0;
  virtual void drag_to(QPointF at) = 0;
  virtual void end_drag() = 0;
  virtual void cancel_drag() = 0;

  /// The point between two fingers went from `from` to `to` while they spread by `factor`.
  virtual void pinch(QPointF from, QPointF to, double factor) = 0;
  /// Two fingers have turned about each other, rather than spread. If it takes them, twist() follows in place of
  /// pinch(), and then end_drag() or cancel_drag().
  virtual bool begin_twist(QPointF /*first*/, QPointF /*second*/) { return false; }
  /// Anticlockwise, since the fingers came down.
  virtual void twist(double /*angle*/) {}
};

/// The one state machine for touch and mouse. It knows nothing of worlds or widgets.
class GestureRecognizer {
 public:
  using Clock = std::function<std::chrono::milliseconds()>;

  static constexpr std::chrono::milliseconds hold_time{450};
  static constexpr std::chrono::milliseconds double_tap_time{300};

  explicit GestureRecognizer(GestureHandler& handler);
  void set_clock(Clock clock) { clock_ = std::move(clock); }

  void press(int id, QPointF at, Pointer pointer);
  /// All the pointers that moved at one instant.
  void move(const std::map<int, QPointF>& positions);
  void release(int id);
  /// Abandons the gesture and forgets every pointer.
  void cancel();
  /// Notices a hold. Call it some time after a press.
  void poll();

 private:
  enum class Phase { Idle, Pressed, Dragging, TwoPressed, Pinching, Twisting, Spent };

  struct Contact {
    QPointF from;
    QPointF at;
  };
  struct Tap {
    QPointF at;
    std::chrono::milliseconds time;
  };

  [[nodiscard]] bool has_strayed() const;
  [[nodiscard]] bool has_rested() const;
  void leave_single_press();
  void follow_two_fingers();
  void finish_tap(QPointF at);
  void finish_two_finger_tap(QPointF first, QPointF second);

  GestureHandler& handler_;
  Clock clock_;
  Phase phase_ = Phase::Idle;
  std::map<int, Contact> contacts_;  ///< at most two
  Pointer pointer_ = Pointer::Finger;
  std::chrono::milliseconds pressed_at_{};
  std::optional<Tap> last_tap_;
  std::optional<Tap> last_two_finger_tap_;
  bool follows_tap_ = false;
  double first_spread_ = 0;
  double twist_ = 0;
};

}  // namespace fb
