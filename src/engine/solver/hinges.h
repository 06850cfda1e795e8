#pragma once

#include "engine/core/system.h"
#include "engine/solver/quick_island.h"
#include "engine/solver/row_layout.h"

namespace fb {

/// Bodies that are pinned together. Each pin is one block of rows.
class Hinges : public QuickIsland {
 public:
  Hinges(const System& system, std::span<const std::size_t> free_nodes, std::vector<Hinge> hinges);

  [[nodiscard]] bool is_well_conditioned(const Motion& motion, std::vector<Vec2>& scratch) override;
  void constrain(const Motion& motion, std::span<Vec2> accelerations) override;
  bool remove_drift(Motion& motion, std::vector<Vec2>& scratch) override;

 private:
  struct End {
    Anchor anchor;
    double side = 1;
    std::size_t hinge = 0;
    std::optional<std::size_t> term;  ///< if its body is free in any way
    double mobility = 0;              ///< 1 / mass, or 0 if it is not free
    double turning_mobility = 0;      ///< the same for the node of its angle
    Vec2 arm;
    Vec2 lever;  ///< how it moves with the node of its body's angle
  };

  void measure(const Motion& motion);
  /// Makes the gaps the biases. Gives the largest, as a fraction of its pin's size, beyond rounding.
  double find_gaps(const Motion& motion);
  bool factor(double least_pivot);
  /// Changes u so that each pin's bias, plus the motion of one end from the other, is zero.
  void solve(std::span<Vec2> u);

  std::vector<Hinge> hinges_;
  std::vector<End> ends_;
  std::vector<std::size_t> nodes_;
  std::vector<Triple> inverse_mass_;
  double greatest_inverse_mass_ = 0;
  std::vector<BlockTerm> terms_;
  std::shared_ptr<const RowLayout> layout_;
  BlockLu<double> matrix_;
  std::vector<Vec2> biases_;  ///< by pin
  std::vector<Pair> forces_;
};

}  // namespace fb
