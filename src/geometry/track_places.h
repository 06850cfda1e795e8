#pragma once

#include <optional>
#include "geometry/track.h"

namespace fb {

// Places on a track, counted from its start, or from x = 0 on an endless one.

struct TrackPlace {
  Vec2 point;
  Vec2 ahead;   ///< the way that the track was written
  Vec2 normal;  ///< toward its front
};

/// Infinite for an endless one.
double length_of(const Track& track);
/// Nothing beyond its ends.
std::optional<TrackPlace> place_along(const Track& track, double distance);
/// The first that has this coordinate. On an endless track, one on the side of greater x comes first.
std::optional<TrackPlace> place_with(const Track& track, double Vec2::*axis, double value);
/// The place nearest to a point, if one lies within `reach`, and how far along it is.
std::optional<TrackPlace> place_near(const Track& track, Vec2 point, double reach);
std::optional<double> distance_along(const Track& track, Vec2 point, double reach);

}  // namespace fb
