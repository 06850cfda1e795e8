#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/solver/row_layout.h"
#include "geometry/vec2.h"
#include "numerics/double_double.h"

namespace fb {

/// How rows are held.
enum class Holding {
  Rigid,    ///< exactly. Redundant rows get the least λ, and rows that contradict each other the least residual
  Springs,  ///< by equal and very stiff springs, so that J u + bias + ε λ = 0, which always has one solution
};

/// Finds the multipliers λ that make  J (u + M⁻¹ Gᵀ λ) + bias = 0,  where u is acceleration, velocity or displacement.
/// Its nodes are numbered from 0. Block b has the rows 2b and 2b + 1, and keeps its place whichever of them are held.
class RowSolver {
 public:
  /// The springs' ε is `softness` times the least of the inverse masses.
  RowSolver(std::vector<double> inverse_mass, double softness);

  std::vector<TermPlace> places;  ///< of the terms, by block. They stay as they are at the first solve
  std::vector<BlockTerm> terms;
  std::vector<double> bias;   ///< by row
  std::vector<char> is_held;  ///< by row. One that is not has zero terms and bias

  void hold(std::size_t row, double with_bias) {
    bias[row] = with_bias;
    is_held[row] = 1;
  }
  void set_inverse_masses(std::vector<double> inverse_mass);
  /// Decides, from directions alone, whether rows are dependent or nearly so.
  void judge_rank();
  /// Adds M⁻¹ Gᵀ λ to u. If there is no solution, the multipliers are not finite.
  void solve(std::span<Vec2> u, Holding holding);

  [[nodiscard]] double multiplier(std::size_t row) const { return multipliers_[row]; }
  /// After a rigid solve, about the multiplier that springs would give: huge where rows contradict each other by more
  /// than `noise`.
  [[nodiscard]] double strained_multiplier(std::size_t row, double noise) const;
  /// How far a row is from being met, after a rigid solve with dependent rows; otherwise zero.
  [[nodiscard]] double contradiction(std::size_t row) const { return is_dependent_ ? std::abs(residual_[row]) : 0; }
  [[nodiscard]] bool has_dependent_rows() const { return is_dependent_; }
  /// The springs' ε.
  [[nodiscard]] double compliance() const { return compliance_; }

 private:
  /// The factors of J M⁻¹ Gᵀ + softness in one precision.
  template <class Real>
  struct Factors {
    BlockLu<Real> matrix;
    std::vector<BlockTerm> terms;  ///< that they were made from
    std::vector<char> is_held;
    double softness = -1;
    bool is_regular = false;
    std::vector<std::array<Real, 2>> change;  ///< by place
    std::vector<std::array<Real, 2>> echo;
    std::vector<std::array<Real, 2>> pushes;  ///< by node
  };

  template <class Real>
  void assemble(std::span<const double> weights, double softness, Symmetry symmetry, BlockLu<Real>& matrix);
  template <class Real>
  void factor(Factors<Real>& factors, double softness);
  /// Whether it converged.
  template <class Real>
  bool refine(Factors<Real>& factors, std::span<Vec2> u, Holding holding, double filter_softness);
  /// Gives the largest change in a multiplier.
  template <class Real>
  double correct(Factors<Real>& factors, std::span<Vec2> u, int filters);
  /// The largest residual, relative to u or to `least_scale`.
  double find_residual(std::span<const Vec2> u, double springs, double least_scale);

  std::vector<double> inverse_mass_;
  double softness_;
  double mass_ratio_ = 1;
  double compliance_ = 0;
  bool is_dependent_ = false;
  std::shared_ptr<const RowLayout> layout_;
  std::vector<double> diagonal_;
  Factors<double> plain_;
  std::unique_ptr<Factors<DoubleDouble>> precise_;
  std::vector<double> multipliers_;
  std::vector<double> residual_;
  std::vector<Vec2> given_;
};

}  // namespace fb
