#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "geometry/vec2.h"

namespace fb {

/// A path in pixels, with y up, made as a turtle walks. Angles are in degrees.
class Turtle {
 public:
  Turtle(Vec2 start, double heading) : points_{start}, heading_(heading) {}

  Turtle& line(double length) { return walk(length, 0); }
  Turtle& bend(double radius, double turn) { return walk(radius * radians(std::abs(turn)), turn); }
  Turtle& corner(double turn) {
    heading_ += turn;
    return *this;
  }
  [[nodiscard]] const std::vector<Vec2>& points() const { return points_; }

 private:
  static double radians(double degrees) { return degrees * std::numbers::pi / 180; }

  Turtle& walk(double length, double turn) {
    const int steps = static_cast<int>(std::ceil(length));
    for (int step = 0; step < steps; ++step)
      points_.push_back(points_.back() + turned({length / steps, 0}, radians(heading_ + turn * (step + 0.5) / steps)));
    heading_ += turn;
    return *this;
  }

  std::vector<Vec2> points_;
  double heading_;
};

/// A path as a finger draws it: sampled unevenly, swaying by up to 3 pixels and trembling by up to 2 more.
inline std::vector<Vec2> wobbled(const std::vector<Vec2>& path, unsigned seed) {
  std::mt19937 random(seed);
  const auto within = [&](double low, double high) {
    return std::lerp(low, high, static_cast<double>(random()) / std::mt19937::max());
  };
  const Vec2 phase{within(0, 7), within(0, 7)};
  const Vec2 wave{within(12, 40), within(12, 40)};
  const double pace = within(3, 14);
  std::vector<Vec2> stroke;
  const auto add = [&](std::size_t index) {
    const auto along = static_cast<double>(index);
    stroke.push_back(path[index] + 3 * Vec2{std::sin(phase.x + along / wave.x), std::sin(phase.y + along / wave.y)} +
                     Vec2{within(-2, 2), within(-2, 2)});
  };
  for (std::size_t index = 0; index + 1 < path.size(); index += static_cast<std::size_t>(pace * within(0.6, 1.4)))
    add(index);
  add(path.size() - 1);
  return stroke;
}

}  // namespace fb
