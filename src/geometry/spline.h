#pragma once

#include <memory>
#include <vector>
#include "geometry/curve.h"

namespace fb {

/// A spline between two of its points.
struct Cubic {
  std::unique_ptr<const Curve> curve;
  double from = 0;
  double to = 0;
};

/// The cubic spline whose parameter is the distance along the chords. It is straight at its ends, unless they meet:
/// then it is smooth there too. Throws InputError if the points are all the same.
std::vector<Cubic> spline_through(std::vector<Vec2> points);

}  // namespace fb
