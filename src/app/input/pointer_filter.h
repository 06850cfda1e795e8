#pragma once

#include "app/input/pointer_feed.h"

class QWheelEvent;

namespace fb {

class WorldView;

/// Feeds the touch and mouse events of a view to a recognizer. Wheels and trackpads go straight to its camera.
class PointerFilter : public PointerFeed {
 public:
  PointerFilter(WorldView& view, GestureRecognizer& recognizer);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void prepare_for_press() override;

 private:
  void take_wheel(const QWheelEvent& event);

  WorldView& view_;
};

}  // namespace fb
