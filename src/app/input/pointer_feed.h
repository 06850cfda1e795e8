#pragma once

#include <QObject>
#include <QTimer>

#include "app/input/gesture_recognizer.h"

class QMouseEvent;
class QNativeGestureEvent;
class QTouchEvent;
class QWheelEvent;

namespace fb {

/// Feeds the touch, pen and mouse events of a widget to a recognizer. Buttons on the widget keep their own touches.
class PointerFeed : public QObject {
 public:
  PointerFeed(QWidget& surface, GestureRecognizer& recognizer);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  /// Called before the recognizer hears of each press, and as a pinch on a trackpad begins.
  virtual void prepare_for_press() = 0;
  /// A step of a pinch on a trackpad, with the pointer `at` a point of the widget.
  virtual void magnify(QPointF at, double factor) = 0;
  /// A wheel, or two fingers that slide on a trackpad.
  virtual void scroll(const QWheelEvent& event) = 0;
  /// What a turn of the wheel magnifies by.
  static double magnification(const QWheelEvent& event);

 private:
  [[nodiscard]] bool starts_on_a_button(const QTouchEvent& event) const;
  void press(int id, QPointF at, Pointer pointer);
  void take_touch(const QTouchEvent& event);
  void take_mouse(const QMouseEvent& event);
  void take_wheel(const QWheelEvent& event);
  void take_gesture(const QNativeGestureEvent& event);

  QWidget& surface_;
  GestureRecognizer& recognizer_;
  QTimer hold_timer_;
};

}  // namespace fb
