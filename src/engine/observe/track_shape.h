#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/core/snapshot.h"

// What a view needs to know about the tracks and the shapes of a system.
namespace fb {

struct System;

/// The parts of a track near `view`, as polylines that stray from it by less than `tolerance`. Each runs so that the
/// front is on its left, also for a flipped track; a closed one ends on its first point.
std::vector<std::vector<Vec2>> track_outline(const System& system, std::size_t track, const Box& view,
                                             double tolerance);

/// How the shape of a track, as it was drawn, lies at an instant. One with no carrier stays as it is.
struct TrackPose {
  TrackPose(const System& system, std::size_t track, const Snapshot& instant);

  [[nodiscard]] Vec2 placed(Vec2 drawn) const { return position + turned(drawn - origin, turn); }
  [[nodiscard]] Vec2 drawn(Vec2 placed) const { return origin + turned(placed - position, -turn); }

  Vec2 origin;
  Vec2 position;
  double turn = 0;
};

/// The corners of a body that is not round, in order.
std::vector<Vec2> corners_of(const System& system, std::size_t body, const BodyState& state);

struct TrackPoint {
  Vec2 position;
  Vec2 normal;  ///< toward the front
};

/// The point of a track nearest to `point`, if any lies within `reach`.
std::optional<TrackPoint> nearest_on_track(const System& system, std::size_t track, Vec2 point, double reach);

}  // namespace fb
