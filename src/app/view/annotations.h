#pragma once

#include "app/view/scene.h"

// How rulers, protractors, targets and notes lie on the screen.
namespace fb {

QPolygonF ends_on_screen(const Scene& scene, std::size_t annotation);

/// The plate of a note. Empty for any other annotation.
QRectF note_box(const Scene& scene, std::size_t annotation);

struct MeasuredLabel {
  QString text;  ///< empty for a target and a note
  QPointF anchor;
  QPointF heading;
};
MeasuredLabel measured_label(const Scene& scene, std::size_t annotation);

}  // namespace fb
