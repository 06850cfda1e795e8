#pragma once

#include <array>

#include "geometry/piece.h"

namespace fb {

/// The circle of curvature at the point of a piece that a flat face would touch.
struct Bump {
  Vec2 centre;
  double radius = 0;
  std::array<double, 2> room{infinity,
                             infinity};  ///< along the piece, from its start and to its end; endless for a corner
};

/// Whether a piece whose front is on this `side` may bulge toward it.
bool may_bulge(const Piece& piece, double side);

/// At the point whose front faces `outward`. If there is none, the room is negative.
Bump bump_facing(const Piece& piece, double side, Vec2 outward);

}  // namespace fb
