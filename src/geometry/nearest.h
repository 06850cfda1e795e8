#pragma once

#include <optional>

#include "geometry/track.h"

namespace fb {

/// The pieces near a box, but for corners. None if the track cannot be cut there: a run that gets there says why.
std::vector<PieceId> visible_pieces(const Track& track, const Box& box);

struct NearestPiece {
  PieceId id;
  Vec2 point;
  Vec2 tangent;
};

/// The point of a track nearest to `point`, if one lies within `reach`. Where branches cross, the one most nearly along
/// `heading`.
std::optional<NearestPiece> nearest_piece(const Track& track, Vec2 point, double reach, Vec2 heading = {});

}  // namespace fb
