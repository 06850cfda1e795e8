#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace fb {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// x points right and y points up.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(double s, Vec2 a) { return {s * a.x, s * a.y}; }
  friend constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
  constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
  constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// `a` turned a quarter turn anticlockwise.
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
inline Vec2 turned(Vec2 a, double angle) { return std::cos(angle) * a + std::sin(angle) * left_of(a); }
inline double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
/// |x| + |y|: a size that costs no square root.
inline double extent(Vec2 a) { return std::abs(a.x) + std::abs(a.y); }
inline bool is_finite(Vec2 a) { return std::isfinite(a.x) && std::isfinite(a.y); }

/// The unit vector along `a`, or zero if `a` is zero.
inline Vec2 direction(Vec2 a) {
  const double length = norm(a);
  return length == 0 ? Vec2{} : a / length;
}

/// An upright rectangle, empty until it includes a point.
struct Box {
  Vec2 low{infinity, infinity};
  Vec2 high{-infinity, -infinity};

  void include(Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  [[nodiscard]] Box grown(double margin) const { return {low - Vec2{margin, margin}, high + Vec2{margin, margin}}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
};

}  // namespace fb
