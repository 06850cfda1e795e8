#pragma once

#include "app/view/diagram.h"
#include "app/view/label_placer.h"
#include "document/track_edits.h"

namespace fb {

/// A number on the figure that a tap lets the user type: a body's mass, or a dimension of the selected track.
struct Tag {
  PartRef part;
  std::optional<TrackDimension> dimension;
  QString text;
  QRectF box;
};

/// Knows all that labels keep away from: `covered`, the arrows, the parts and if possible `tracks`.
LabelPlacer placer_for(const Scene& scene, const std::vector<Arrow>& arrows, const std::vector<QRectF>& covered,
                       const std::vector<QPolygonF>& tracks);

/// They are placed before any other label, so that a finger finds them where they were painted.
std::vector<Tag> place_tags(const Scene& scene, LabelPlacer& placer);
void paint_tag(QPainter& painter, const Scene& scene, const Tag& tag);

inline constexpr double velocity_handle_radius = 11;
bool has_handle(const Scene& scene, const Arrow& arrow);

}  // namespace fb
