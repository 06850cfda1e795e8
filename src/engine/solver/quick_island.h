#pragma once

#include <span>
#include <vector>

#include "engine/core/motion.h"

namespace fb {

/// An island of one kind of constraint, solved in one pass. The equations are those of RowSolver.
class QuickIsland {
 public:
  virtual ~QuickIsland() = default;

  /// False near a singular position or with a large mass ratio, where only RowSolver keeps its digits.
  [[nodiscard]] virtual bool is_well_conditioned(const Motion& motion, std::vector<Vec2>& scratch) = 0;
  /// Adds the effect of its forces to the applied accelerations.
  virtual void constrain(const Motion& motion, std::span<Vec2> accelerations) = 0;
  /// Closes its gaps, and stops them from opening. False if some error stays large.
  virtual bool remove_drift(Motion& motion, std::vector<Vec2>& scratch) = 0;
};

}  // namespace fb
