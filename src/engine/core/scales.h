#pragma once

#include <algorithm>
#include <vector>

#include "engine/core/motion.h"

namespace fb {

/// How large things have been so far in a run. Every tolerance is a fraction of these, so none depends on the units.
struct Scales {
  double length = 0;
  double acceleration = 0;
  double speed = 0;
  std::vector<double> top_speed;  ///< by node

  void note_speeds(const Motion& motion) {
    top_speed.resize(motion.size());
    for (std::size_t node = 0; node < motion.size(); ++node) {
      const Vec2 velocity = motion.velocity(node);
      if (!(dot(velocity, velocity) > top_speed[node] * top_speed[node])) continue;
      top_speed[node] = norm(velocity);
      speed = std::max(speed, top_speed[node]);
    }
  }

  [[nodiscard]] double length_at(Vec2 position) const {
    return std::max(length, std::abs(position.x) + std::abs(position.y));
  }
  /// The speed of a fall across the world: a scale for velocities while nothing has moved.
  [[nodiscard]] double fall_speed() const { return std::sqrt(acceleration * length); }
};

}  // namespace fb
