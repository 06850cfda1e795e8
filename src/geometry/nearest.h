#pragma once

#include <optional>

#include "geometry/track.h"

namespace fb {

struct NearestPiece {
  PieceId id;
  Vec2 point;
  Vec2 tangent;
};

/// The point of a track nearest to `point`, if one lies within `reach`. Where branches cross, the one most nearly along
/// `heading`.
std::optional<NearestPiece> nearest_piece(const Track& track, Vec2 point, double reach, Vec2 heading = {});

}  // namespace fb
