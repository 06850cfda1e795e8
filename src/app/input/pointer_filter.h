#pragma once

#include "app/input/pointer_feed.h"

namespace fb {

class WorldView;

/// Feeds the touch and mouse events of a view to a recognizer. Wheels and trackpads go straight to its camera.
class PointerFilter : public PointerFeed {
 public:
  PointerFilter(WorldView& view, GestureRecognizer& recognizer);

 protected:
  void prepare_for_press() override;
  void magnify(QPointF at, double factor) override;
  void scroll(const QWheelEvent& event) override;

 private:
  WorldView& view_;
};

}  // namespace fb
