#pragma once

#include <vector>

#include "geometry/vec2.h"

namespace fb {

struct Plate {
  std::vector<Vec2> corners;  ///< clockwise, from the centroid, with none that is repeated or straight
  Vec2 centroid;
  double inertia_per_mass = 0;  ///< about the centroid
};

/// Throws InputError if the outline crosses itself or has no area.
Plate uniform_plate(std::vector<Vec2> corners);

}  // namespace fb
