#include "geometry/spline.h"
#include <algorithm>
#include "formula/algebra.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// With h the chords and d their directions: hᵢ₋₁ Mᵢ₋₁ + 2 (hᵢ₋₁ + hᵢ) Mᵢ + hᵢ Mᵢ₊₁ = 6 (dᵢ − dᵢ₋₁).
// Each sweep at least halves the error.
std::vector<Vec2> second_derivatives(const std::vector<Vec2>& points, bool is_closed) {
  const std::size_t sides = points.size() - 1;
  std::vector<Vec2> bends(points.size());
  for (int sweep = 0; sweep < std::numeric_limits<double>::digits; ++sweep) {
    for (std::size_t i = is_closed ? 0 : 1; i < sides; ++i) {
      const std::size_t earlier = (i + sides - 1) % sides;
      const Vec2 back = points[earlier + 1] - points[earlier];
      const Vec2 on = points[i + 1] - points[i];
      bends[i] = (6 * (direction(on) - direction(back)) - norm(back) * bends[earlier] - norm(on) * bends[i + 1]) /
                 (2 * (norm(back) + norm(on)));
      if (i == 0) bends[sides] = bends[0];
    }
  }
  return bends;
}

}  // namespace

std::vector<Cubic> spline_through(std::vector<Vec2> points) {
  double size = 0;
  for (const Vec2 point : points) size = std::max(size, norm(point - points.front()));
  const auto same = [size](Vec2 a, Vec2 b) { return norm(a - b) <= tolerance::same_corner * size; };
  points.erase(std::unique(points.begin(), points.end(), same), points.end());
  if (points.size() < 2) throw InputError("The points are all the same.");
  const std::vector<Vec2> bends = second_derivatives(points, points.size() > 3 && same(points.front(), points.back()));
  std::vector<Cubic> cubics;
  double from = 0;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const double chord = norm(points[i + 1] - points[i]);
    const Vec2 slope = direction(points[i + 1] - points[i]) - (chord / 6) * (2 * bends[i] + bends[i + 1]);
    const Vec2 twist = (bends[i + 1] - bends[i]) / (6 * chord);
    const Expression s = variable(0) - number(from);
    const auto along = [&](double Vec2::*axis) {
      return number(points[i].*axis) +
             s * (number(slope.*axis) + s * (number(bends[i].*axis / 2) + s * number(twist.*axis)));
    };
    cubics.push_back({std::make_unique<Curve>(along(&Vec2::x), along(&Vec2::y)), from, from + chord});
    from += chord;
  }
  return cubics;
}

}  // namespace fb
