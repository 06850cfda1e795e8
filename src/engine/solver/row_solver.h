#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <vector>

#include "geometry/vec2.h"
#include "numerics/factorization.h"

namespace fb {

/// One free node's part in one row.
struct RowTerm {
  std::size_t row = 0;
  std::size_t node = 0;
  Vec2 measure;  ///< its entry in J
  Vec2 push;     ///< its entry in G: the same, except that sliding friction tilts a normal force
};

/// Finds the multipliers λ that make  J (u + M⁻¹ Gᵀ λ) + bias = 0,  where u is acceleration, velocity or displacement.
/// If rows are redundant it finds the least λ, and if they contradict each other, the least residual.
class RowSolver {
 public:
  std::vector<RowTerm> terms;  ///< by row
  std::vector<double> bias;

  /// Takes in the pattern of the terms.
  void analyse(std::span<const double> inverse_mass);
  /// Decides, from directions alone, whether rows are dependent or nearly so.
  void judge_rank();
  /// Takes in the values of the terms.
  void factor();
  /// Adds M⁻¹ Gᵀ λ to u.
  void solve(std::span<Vec2> u);

  /// Where a row comes in the order that keeps the matrix narrow.
  [[nodiscard]] std::size_t place_of(std::size_t row) const { return place_[row]; }
  [[nodiscard]] double multiplier(std::size_t row) const { return multipliers_[row]; }
  /// The multiplier if the rows were very stiff springs: huge in those that contradict others by more than `noise`.
  [[nodiscard]] double strained_multiplier(std::size_t row, double noise) const;
  /// How far a row is from being met, after a solve with dependent rows; otherwise zero.
  [[nodiscard]] double contradiction(std::size_t row) const { return softness_ > 0 ? std::abs(residual_[row]) : 0; }
  [[nodiscard]] bool has_dependent_rows() const { return softness_ > 0; }

 private:
  struct Coupling {
    std::size_t measuring_term;
    std::size_t pushing_term;
    std::size_t slot;
  };

  void order_rows(const std::vector<std::size_t>& by_node);
  void assemble();
  /// The largest residual relative to the terms that it is made of.
  double find_residual(std::span<const Vec2> u);

  std::span<const double> inverse_mass_;
  std::vector<std::size_t> place_;  ///< of each row in the matrix
  std::vector<Coupling> couplings_;
  std::unique_ptr<Factorization> matrix_;
  double softness_ = 0;
  double softness_if_dependent_ = 0;
  std::vector<double> multipliers_;
  std::vector<double> residual_;
  std::vector<double> change_;
  std::vector<double> echo_;
};

}  // namespace fb
