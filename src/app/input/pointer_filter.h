#pragma once

#include <QObject>
#include <QTimer>

#include "app/input/gesture_recognizer.h"

class QMouseEvent;
class QTouchEvent;
class QWheelEvent;

namespace fb {

class WorldView;

/// Feeds the touch and mouse events of a view to a recognizer. Wheels and trackpads go straight to its camera.
class PointerFilter : public QObject {
 public:
  PointerFilter(WorldView& view, GestureRecognizer& recognizer);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void press(int id, QPointF at, Pointer pointer);
  void take_touch(const QTouchEvent& event);
  void take_mouse(const QMouseEvent& event);
  void take_wheel(const QWheelEvent& event);

  WorldView& view_;
  GestureRecognizer& recognizer_;
  QTimer hold_timer_;
};

}  // namespace fb
