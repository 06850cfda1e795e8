#pragma once

#include <array>

#include "geometry/piece.h"

namespace fb {

/// The circle of curvature at the point of a piece that a flat face would touch.
struct Bump {
  Vec2 centre;
  double radius = 0;
  /// From the piece's start and to its end. Endless for a corner.
  std::array<double, 2> room{infinity, infinity};
  double room_in_a_radian = 0;
};

/// Whether a piece whose front is on this `side` bulges toward it.
bool bulges(const Piece& piece, double side);

/// At the point whose front faces `outward`. If there is none, the room is negative.
Bump bump_facing(const Piece& piece, double side, Vec2 outward);

}  // namespace fb
