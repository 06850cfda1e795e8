#pragma once

#include <optional>
#include <vector>

#include "geometry/vec2.h"
#include "model/world.h"

namespace fb {

struct System;

/// Where a straight stretch that faces up ends at an edge, over which a rope could hang.
struct SlopeEnd {
  std::size_t track = 0;
  Vec2 corner;
  Vec2 outward;  ///< along the stretch, away from it
  Vec2 normal;
  double length = 0;  ///< of the stretch

  /// On the line that runs `height` above the stretch, and `overhang` to the side of the corner.
  [[nodiscard]] Vec2 pulley_place(double height, double overhang) const;
};

/// The nearest first.
std::vector<SlopeEnd> slope_ends_near(const System& system, Vec2 point, double reach);
/// The free body on that stretch that is nearest to its end.
std::optional<std::size_t> body_on(const System& system, const SlopeEnd& end);
/// Places a pulley so that a rope from `block` is parallel to the slope at any angle.
void seat_pulley(Part& pulley, const World& world, std::size_t block, const SlopeEnd& end, double overhang);

struct RopeSizes {
  double reach = 0;     ///< within which a turn is at a corner
  double overhang = 0;  ///< the least, so that a weight is seen to hang clear
};

/// For a cable that was just drawn. A turn near the end of the slope on which an end rests goes over a pulley there,
/// with the rope parallel to the slope. An end that hangs nearly plumb under a pulley or a rim hangs from it. Both are
/// kept as placings. `pulley` is added where one is needed.
void keep_what_a_rope_means(World& world, std::size_t cable, const RopeSizes& sizes, const Part& pulley);

}  // namespace fb
