#pragma once

#include <QPointer>
#include <QWidget>
#include <map>

class QEventPoint;
class QMouseEvent;
class QTouchEvent;

namespace fb {

/// Makes up for the way that touches become mouse events. Only the first finger does; on Windows it does so only once
/// it moves or lifts, and even if the touch has been acted on.
class TouchRouter : public QObject {
 public:
  explicit TouchRouter(QWidget& window);

  /// From now on, any finger that lands on `control` is at once a mouse of its own there. Only for controls that are
  /// safe to work in the middle of a drag.
  static void give_any_finger(QWidget& control);
  /// The control of that kind under a finger on the window of `widget`, or null.
  static QWidget* control_under(const QEventPoint& finger, const QWidget& widget);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void route(const QTouchEvent& touch);
  void let_all_go();
  /// Whether it only repeats a touch that has had its effect.
  bool is_echo(const QMouseEvent& mouse);

  QWidget& window_;
  std::map<int, QPointer<QWidget>> held_;  ///< by finger
  bool touch_is_taken_ = false;
  bool is_mouse_down_ = false;  ///< by a touch that nothing had taken
};

}  // namespace fb
