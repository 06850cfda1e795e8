#pragma once

#include "engine/core/system.h"
#include "geometry/track_places.h"

namespace fb {

/// A track's shape where it lies at the start.
struct LaidTrack {
  Track shape;
  bool is_wire = false;
  std::optional<BodyFrame> frame;

  /// From the frame that it was drawn in.
  [[nodiscard]] TrackPlace laid(const TrackPlace& place, const Motion& start) const;
  [[nodiscard]] std::optional<TrackPlace> place_near(Vec2 point, double reach, const Motion& start) const;
};

enum class Tilt { AsGiven, WithTheTrack };

/// Puts a body on the front of a track, touching it at a place: with the middle of its lowest face, or its lowest
/// corner. In a hollow it rests on its corners.
void seat(System& system, std::size_t body, const LaidTrack& track, const TrackPlace& place, Tilt tilt);

}  // namespace fb
