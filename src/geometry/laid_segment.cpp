#include "geometry/laid_segment.h"

#include <cmath>
#include <numbers>

namespace fb {

Vec2 LaidSegment::point_at(double fraction) const {
  const Vec2 ahead = turned({1, 0}, std::lerp(from, to, fraction));
  return is_arc() ? centre() - turn() * size * left_of(ahead) : start + fraction * size * ahead;
}

std::vector<Piece> cut_segments(std::span<const LaidSegment> segments) {
  std::vector<Piece> pieces;
  for (const LaidSegment& segment : segments) {
    if (!segment.is_arc()) pieces.push_back(line_piece(segment.start, segment.end()));
    const double count = std::ceil(std::abs(segment.to - segment.from) / (std::numbers::pi / 3));
    const auto ahead = [&](int index) { return turned({1, 0}, std::lerp(segment.from, segment.to, index / count)); };
    for (int index = 0; index < count; ++index)
      pieces.push_back(
          arc_piece(segment.point_at(index / count), ahead(index), ahead(index + 1), segment.size, segment.turn()));
  }
  return pieces;
}

}  // namespace fb
