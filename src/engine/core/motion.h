#pragma once

#include <cstddef>
#include <vector>

#include "geometry/vec2.h"

namespace fb {

/// Where every node is and how fast it moves. The nodes are the bodies, then the fixed points that links end on.
struct Motion {
  double time = 0;
  std::vector<Vec2> phase;  ///< position and velocity of each node in turn

  [[nodiscard]] std::size_t size() const { return phase.size() / 2; }
  [[nodiscard]] Vec2 position(std::size_t node) const { return phase[2 * node]; }
  [[nodiscard]] Vec2 velocity(std::size_t node) const { return phase[2 * node + 1]; }
  Vec2& position(std::size_t node) { return phase[2 * node]; }
  Vec2& velocity(std::size_t node) { return phase[2 * node + 1]; }
};

}  // namespace fb
