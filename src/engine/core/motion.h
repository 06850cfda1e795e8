#pragma once

#include <cstddef>
#include <vector>

#include "geometry/vec2.h"

namespace fb {

/// The flat state: where every node is and how fast it moves. The nodes are the bodies, then their angles, the fixed
/// points that links end on, and the lengths and angles that formulas drive. Each of those numbers is the x of its
/// node, so that integrators and solvers treat it like any other coordinate.
struct Motion {
  double time = 0;
  std::vector<Vec2> phase;  ///< position and velocity of each node in turn

  [[nodiscard]] std::size_t size() const { return phase.size() / 2; }
  [[nodiscard]] Vec2 position(std::size_t node) const { return phase[2 * node]; }
  [[nodiscard]] Vec2 velocity(std::size_t node) const { return phase[2 * node + 1]; }
  Vec2& position(std::size_t node) { return phase[2 * node]; }
  Vec2& velocity(std::size_t node) { return phase[2 * node + 1]; }
};

/// The summed distance through some nodes.
inline double length_of_route(const Motion& motion, const std::vector<std::size_t>& nodes) {
  double length = 0;
  for (std::size_t i = 1; i < nodes.size(); ++i)
    length += norm(motion.position(nodes[i]) - motion.position(nodes[i - 1]));
  return length;
}

}  // namespace fb
