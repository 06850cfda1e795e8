#pragma once

#include <optional>

#include "engine/core/motion.h"
#include "engine/core/row.h"

namespace fb {

/// A point that moves with a body, at x + R(θ)·offset. Torque comes from here alone.
struct Anchor {
  std::size_t node = 0;
  Vec2 offset;
  std::optional<std::size_t> angle;  ///< the node that holds θ, if the body turns

  /// From the body's centre.
  [[nodiscard]] Vec2 arm(const Motion& motion) const {
    if (!angle) return offset;
    return std::cos(motion.angle(*angle)) * offset + std::sin(motion.angle(*angle)) * left_of(offset);
  }
  [[nodiscard]] Vec2 position(const Motion& motion) const { return motion.position(node) + arm(motion); }
  [[nodiscard]] Vec2 velocity(const Motion& motion) const {
    return angle ? motion.velocity(node) + motion.spin(*angle) * left_of(arm(motion)) : motion.velocity(node);
  }

  /// Adds to a row whose gap grows at `gradient`·velocity. The anchor's acceleration is a + α × arm − ω²·arm.
  void add_to(Row& row, Vec2 gradient, const Motion& motion) const {
    row.terms.push_back({node, gradient});
    if (!angle) return;
    row.terms.push_back({*angle, {cross(arm(motion), gradient), 0}});
    row.normal_bias -= motion.spin(*angle) * motion.spin(*angle) * dot(gradient, arm(motion));
  }
};

}  // namespace fb
