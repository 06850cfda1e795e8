#pragma once

#include "app/features/graphs/page_wheel.h"
#include "app/input/pointer_feed.h"

namespace fb {

class GraphArea;

/// Gives touches and clicks on the graph area their meaning.
class GraphGestures : private GestureHandler {
 public:
  explicit GraphGestures(GraphArea& area);

  [[nodiscard]] GestureRecognizer& recognizer() { return recognizer_; }

 private:
  class Feed : public PointerFeed {
   public:
    explicit Feed(GraphGestures& owner);

   private:
    void prepare_for_press() override;
    void magnify(QPointF at, double factor) override;
    void scroll(const QWheelEvent& event) override;

    GraphGestures& owner_;
    PageWheel wheel_;
  };

  void tap(QPointF at) override;
  void double_tap(QPointF at) override;
  void context_tap(QPointF at) override;
  void two_finger_tap(QPointF first, QPointF second) override;
  void hold(std::optional<QPointF> at) override;
  void begin_drag(QPointF from, DragKind kind) override;
  void drag_to(QPointF at) override;
  void end_drag() override;
  void cancel_drag() override;
  void pinch(QPointF from, QPointF to, double factor) override;

  GraphArea& area_;
  GestureRecognizer recognizer_;
  Feed feed_;
  std::optional<double> swipe_from_;  ///< none while a drag moves the crosshair
  QPointF dragged_to_;
  double spread_ = 1;  ///< since the fingers came down
};

}  // namespace fb
