#include "app/input/pointer_filter.h"

#include <QWheelEvent>

#include "app/view/world_view.h"

namespace fb {

PointerFilter::PointerFilter(WorldView& view, GestureRecognizer& recognizer)
    : PointerFeed(*view.viewport(), recognizer), view_(view) {
  view.setContextMenuPolicy(Qt::PreventContextMenu);
}

void PointerFilter::prepare_for_press() {
  // Taking the focus commits a field that is being typed in.
  view_.setFocus(Qt::MouseFocusReason);
  view_.hold_still();
}

void PointerFilter::magnify(QPointF at, double factor) { view_.zoom(factor, at); }

void PointerFilter::scroll(const QWheelEvent& event) {
  event.phase() == Qt::NoScrollPhase ? magnify(event.position(), magnification(event)) : view_.pan(event.pixelDelta());
}

}  // namespace fb
