#pragma once

#include <QElapsedTimer>
#include <QPointF>
#include <QPointer>
#include <QScroller>
#include <QWidget>

class QMouseEvent;

namespace fb {

/// Scrolls a viewport when a drag that starts on anything in it turns out to be vertical.
///
/// QScroller does the coasting, but its own gestures are not used: one also clicks the button under the finger, and the
/// other holds each press back and then looks for its widget by screen position, which not every platform can do.
class FlickScroller : public QObject {
 public:
  explicit FlickScroller(QWidget& viewport);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  enum class Stroke { None, Undecided, Scrolling };

  // Each returns whether the event is used up.
  bool press(QWidget& target, const QMouseEvent& event);
  bool move(const QMouseEvent& event);
  bool release(const QMouseEvent& event);

  void feed(QScroller::Input input, const QMouseEvent& event);
  void cancel_press();

  QWidget& viewport_;
  Stroke stroke_ = Stroke::None;
  QPointer<QWidget> pressed_;
  QPointF pressed_at_;
  QElapsedTimer clock_;
};

}  // namespace fb
