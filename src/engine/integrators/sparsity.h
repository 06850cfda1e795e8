#pragma once

#include <span>
#include <vector>

#include "engine/solver/island.h"

namespace fb {

/// One coordinate that forces move.
struct Freedom {
  std::size_t node = 0;
  double Vec2::*axis = &Vec2::x;
};

/// Which accelerations depend on which coordinates, in one set of modes. It leaves out gravitation, which is never
/// stiff. What it leaves out can slow Newton's method, but does not change what that converges to.
struct Sparsity {
  /// An island, or a body that is in none: each of its freedoms may depend on all the others.
  struct Block {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<std::size_t> neighbours;  ///< itself, and those that a force joins it to
  };

  Sparsity(const System& system, std::span<const Island> islands);

  std::vector<Freedom> freedoms;   ///< in an order that keeps the matrix narrow
  std::vector<std::size_t> first;  ///< the first freedom that each is coupled to
  std::vector<Block> blocks;
  std::vector<std::vector<std::size_t>> colours;  ///< blocks that share no neighbour, and so can be nudged together
  double cost = 0;                                ///< of an implicit step, in explicit ones
  std::size_t envelope = 0;                       ///< the entries on each side of the diagonal
};

}  // namespace fb
