#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "geometry/vec2.h"

// What a view needs to know about the tracks of a system.
namespace fb {

struct System;

/// The parts of a track near `view`, as polylines that stray from it by less than `tolerance`. Each runs so that the
/// front is on its left, also for a flipped track; a closed one ends on its first point.
std::vector<std::vector<Vec2>> track_outline(const System& system, std::size_t track, const Box& view,
                                             double tolerance);

struct TrackPoint {
  Vec2 position;
  Vec2 normal;  ///< toward the front
};

/// The point of a track nearest to `point`, if any lies within `reach`.
std::optional<TrackPoint> nearest_on_track(const System& system, std::size_t track, Vec2 point, double reach);

}  // namespace fb
