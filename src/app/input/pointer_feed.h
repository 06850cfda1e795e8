#pragma once

#include <QObject>
#include <QTimer>

#include "app/input/gesture_recognizer.h"

class QMouseEvent;
class QTouchEvent;

namespace fb {

/// Feeds the touch and mouse events of a widget to a recognizer. Buttons on the widget keep their own touches.
class PointerFeed : public QObject {
 public:
  PointerFeed(QWidget& surface, GestureRecognizer& recognizer);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  /// Called before the recognizer hears of each press.
  virtual void prepare_for_press() = 0;

 private:
  [[nodiscard]] bool starts_on_a_button(const QTouchEvent& event) const;
  void press(int id, QPointF at, Pointer pointer);
  void take_touch(const QTouchEvent& event);
  void take_mouse(const QMouseEvent& event);

  QWidget& surface_;
  GestureRecognizer& recognizer_;
  QTimer hold_timer_;
};

}  // namespace fb
