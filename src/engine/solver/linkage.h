#pragma once

#include <span>
#include <vector>

#include <optional>
#include "engine/core/system.h"
#include "engine/solver/quick_island.h"

namespace fb {

/// Straight rods and taut cables. Each row is multiplied by its link's length, so that no square root is needed.
class Linkage : public QuickIsland {
 public:
  /// Nothing if no order of the links keeps the matrix narrow, as with many on one hub.
  static std::optional<Linkage> of(const System& system, std::span<const std::size_t> free_nodes,
                                   std::vector<StraightLink> links);

  [[nodiscard]] bool is_well_conditioned(const Motion& motion, std::vector<Vec2>& scratch) override;
  void constrain(const Motion& motion, std::span<Vec2> accelerations) override;
  bool remove_drift(Motion& motion, std::vector<Vec2>& scratch) override;

 private:
  Linkage() = default;

  struct Link {
    std::size_t from = 0;
    std::size_t to = 0;
    double from_mobility = 0;  ///< inverse masses
    double to_mobility = 0;
    double length = 0;
    std::size_t first = 0;  ///< the first row that this one is coupled to
    std::size_t start = 0;  ///< where that entry lies

    Vec2 leg;
    double inverse_pivot = 0;
    double multiplier = 0;
    double upper = 0;  ///< in a chain, the share of its multiplier that the link before it takes
  };
  /// Below the diagonal, A(i, j) = mobility · legᵢ·legⱼ.
  struct Entry {
    double mobility = 0;
    double lower = 0;   ///< L(i, j)
    double scaled = 0;  ///< L(i, j) D(j)
  };

  /// Changes u so that leg·Δu + bias(link) = 0 for every link.
  template <class Bias>
  void solve(const Motion& motion, std::span<Vec2> u, const Bias& bias);
  template <class Bias>
  void solve_chain(const Motion& motion, std::span<Vec2> u, const Bias& bias);
  [[nodiscard]] double worst_error(const Motion& motion) const;

  std::vector<Link> links_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> nodes_;
  double largest_mobility_ = 0;
  bool is_chain_ = true;  ///< each link starts where the one before it ends
};

}  // namespace fb
