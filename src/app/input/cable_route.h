#pragma once

#include <QPolygonF>
#include <optional>
#include <vector>

#include "app/view/scene.h"

namespace fb {

/// A point that a link being drawn passes through.
struct Waypoint {
  std::optional<std::size_t> body;
  Vec2 position;
  Vec2 offset;              ///< on the body, in its own frame
  std::optional<Turn> rim;  ///< if a rope goes round the body, which way
};

/// The body under a finger, or else the snapped point.
Waypoint waypoint_at(const Scene& scene, QPointF at);

/// The way that a cable takes when a finger draws `stroke`: through each pulley and round each wheel that it crosses,
/// and over a new one wherever it turns sharply. An end leg that nearly hangs straight, or nearly runs along its body's
/// surface, does so exactly.
std::vector<Waypoint> cable_route(const Scene& scene, const QPolygonF& stroke);

}  // namespace fb
