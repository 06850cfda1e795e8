#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/solver/row_layout.h"
#include "numerics/double_double.h"

namespace fb {

/// How rows are held.
enum class Holding {
  Rigid,    ///< exactly. Redundant rows get the least λ, and rows that contradict each other the least residual
  Springs,  ///< by equal and very stiff springs, so that J u + bias + ε λ = 0, which always has one solution
};

/// Which rows of a block are held, and how they push. G is J, except that sliding friction tilts a normal force.
struct BlockMode {
  Pair held{};      ///< 1 or 0
  double tilt = 0;  ///< the first row pushes along the second by this share

  friend bool operator==(const BlockMode& a, const BlockMode& b) {
    return are_equal(a.held, b.held) && a.tilt == b.tilt;
  }
};

/// Finds the multipliers λ that make  J (u + M⁻¹ Gᵀ λ) + bias = 0,  where u is acceleration, velocity or displacement.
/// Its bodies are numbered from 0. Block b has the rows 2b and 2b + 1, and keeps its place whichever of them are held.
class RowSolver {
 public:
  RowSolver() = default;
  /// The springs' ε is `softness` times the least of the inverse masses. `places` are those of the terms, by block.
  RowSolver(std::size_t blocks, Buffer<TermPlace> places, std::size_t freedoms, double softness);

  Buffer<BlockTerm> terms;  ///< J, whether or not a row is held
  Buffer<BlockMode> modes;  ///< by block
  Buffer<Pair> bias;        ///< by block. Zero in a row that is not held

  /// By body. A coordinate that is in no row may have any of the others'.
  void set_inverse_masses(Buffer<Triple> inverse_mass);
  /// Decides, from directions alone, whether rows are dependent or nearly so.
  void judge_rank();
  /// Adds M⁻¹ Gᵀ λ to u, whose mean size is `given_scale`. If there is no solution, the multipliers are not finite.
  void solve(std::span<Triple> u, double given_scale, Holding holding);

  /// For rows that are springs of their own, by block, so that J u + bias + give·λ = 0. False if that is singular.
  bool factor_with(std::span<const Pair> give);
  /// After that, turns what the rows lack into the multipliers that make it up, to the digits that one pass gives.
  void find_multipliers(std::span<Pair> in_and_out);

  [[nodiscard]] std::span<const TermPlace> places() const { return places_; }
  [[nodiscard]] double multiplier(std::size_t row) const { return multipliers_[row / 2][row % 2]; }
  /// After a rigid solve, about the multiplier that springs would give: huge where rows contradict each other by more
  /// than `noise`.
  [[nodiscard]] double strained_multiplier(std::size_t row, double noise) const;
  /// How far a row is from being met, after a rigid solve with dependent rows; otherwise zero.
  [[nodiscard]] double contradiction(std::size_t row) const {
    return is_dependent_ ? std::abs(residual_[row / 2][row % 2]) : 0;
  }
  [[nodiscard]] bool has_dependent_rows() const { return is_dependent_; }
  /// The springs' ε.
  [[nodiscard]] double compliance() const { return compliance_; }

 private:
  /// The factors of J M⁻¹ Gᵀ + softness in one precision.
  template <class Real>
  struct Factors {
    BlockLu<Real> matrix;
    Buffer<BlockTerm> terms;  ///< that they were made from
    Buffer<BlockMode> modes;
    Buffer<BlockTerm> pushes;  ///< G, with zero for a row that is not held
    double softness = -1;
    bool is_regular = false;
    Buffer<PairOf<Real>> change;  ///< by place
    Buffer<PairOf<Real>> echo;
    Buffer<std::array<PairOf<Real>, 3>> sums;  ///< by body and coordinate
  };

  /// `give(block)` is added to the diagonal.
  template <class Real, class Give>
  bool factor(Factors<Real>& factors, std::span<const Triple> weights, const Give& give, double least_pivot);
  /// Whether it converged.
  template <class Real>
  bool refine(Factors<Real>& factors, std::span<Triple> u, double least_scale, Holding holding, double filter_softness);
  /// Gives the largest change in a multiplier.
  template <class Real>
  double correct(Factors<Real>& factors, std::span<Triple> u, int filters);
  /// The largest residual, relative to u or to `least_scale`.
  double find_residual(std::span<const Triple> u, double springs, double least_scale);
  [[nodiscard]] std::size_t held_rows() const;

  Buffer<TermPlace> places_;
  Buffer<Triple> inverse_mass_;
  std::size_t freedoms_ = 0;
  double softness_ = 0;
  double least_inverse_mass_ = 1;
  double mass_ratio_ = 1;
  double compliance_ = 1;
  bool is_dependent_ = false;
  Buffer<BlockTerm> ranked_terms_;  ///< that this was judged from
  Buffer<BlockMode> ranked_modes_;
  std::shared_ptr<const RowLayout> layout_;
  Buffer<Pair> diagonal_;
  Factors<double> plain_;
  std::unique_ptr<Factors<DoubleDouble>> precise_;
  Buffer<Pair> multipliers_;
  Buffer<Pair> residual_;
  Buffer<Triple> given_;
};

}  // namespace fb
