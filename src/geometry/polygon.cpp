#include "geometry/polygon.h"

#include "formula/input_error.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

bool sides_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  Box first;
  Box second;
  for (const Vec2 point : {a, b}) first.include(point);
  for (const Vec2 point : {c, d}) second.include(point);
  return first.overlaps(second) && cross(b - a, c - a) * cross(b - a, d - a) <= 0 &&
         cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

void drop_needless(std::vector<Vec2>& corners) {
  for (std::size_t i = corners.size(); i-- > 0 && corners.size() > 2;) {
    const Vec2 in = corners[i] - corners[(i + corners.size() - 1) % corners.size()];
    const Vec2 out = corners[(i + 1) % corners.size()] - corners[i];
    const bool is_repeated = norm(in) <= tolerance::same_corner * norm(out);
    if (is_repeated || (dot(in, out) > 0 && std::abs(cross(direction(in), direction(out))) < tolerance::same_corner))
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

}  // namespace

// Over the triangles from the origin to each side ab, with w = a × b:
//   area = Σ w / 2      ∫ r dA = Σ w (a + b) / 6      ∫ r² dA = Σ w (a² + a·b + b²) / 12
Plate uniform_plate(std::vector<Vec2> corners) {
  drop_needless(corners);
  const std::size_t count = corners.size();
  const auto corner = [&](std::size_t i) { return corners[i % count]; };
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (sides_meet(corner(i), corner(i + 1), corner(j), corner(j + 1)))
        throw InputError("The polygon crosses itself. List its corners in order round its edge.");
    }
  }
  const Vec2 origin = corners.front();
  double twice_area = 0;
  double span = 0;
  Vec2 moment;
  double second_moment = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 a = corner(i) - origin;
    const Vec2 b = corner(i + 1) - origin;
    span = std::max(span, norm(a));
    twice_area += cross(a, b);
    moment += cross(a, b) * (a + b);
    second_moment += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b));
  }
  if (std::abs(twice_area) <= tolerance::typed_digits * span * span)
    throw InputError("The polygon has no area. For a thin rod, use a beam.");
  const Vec2 middle = moment / (3 * twice_area);
  for (Vec2& each : corners) each = each - origin - middle;
  if (twice_area > 0) std::ranges::reverse(corners);
  return {corners, origin + middle, second_moment / (6 * twice_area) - dot(middle, middle)};
}

}  // namespace fb
