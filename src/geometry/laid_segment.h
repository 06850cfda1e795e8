#pragma once

#include <span>
#include <vector>

#include "geometry/piece.h"

namespace fb {

/// A line or an arc in its place. Directions are not wrapped, so a loop goes from 0 to 2π.
struct LaidSegment {
  Vec2 start;
  double from = 0;
  double to = 0;
  double size = 0;  ///< the length of a line, or the radius of an arc

  [[nodiscard]] bool is_arc() const { return from != to; }
  /// 1 for an arc that turns left, −1 for one that turns right.
  [[nodiscard]] double turn() const { return to > from ? 1 : -1; }
  [[nodiscard]] Vec2 centre() const { return start + turn() * size * left_of(turned({1, 0}, from)); }
  [[nodiscard]] Vec2 point_at(double fraction) const;
  [[nodiscard]] Vec2 end() const { return point_at(1); }
};

std::vector<Piece> cut_segments(std::span<const LaidSegment> segments);

}  // namespace fb
