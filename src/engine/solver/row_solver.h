#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/vec2.h"
#include "numerics/double_double.h"
#include "numerics/envelope_lu.h"

namespace fb {

/// One free node's part in one row.
struct RowTerm {
  std::size_t row = 0;
  std::size_t node = 0;
  Vec2 measure;  ///< its entry in J
  Vec2 push;     ///< its entry in G: the same, except that sliding friction tilts a normal force

  friend bool operator==(const RowTerm&, const RowTerm&) = default;
};

/// How rows are held.
enum class Holding {
  Rigid,    ///< exactly. Redundant rows get the least λ, and rows that contradict each other the least residual
  Springs,  ///< by equal and very stiff springs, so that J u + bias + ε λ = 0, which always has one solution
};

/// Finds the multipliers λ that make  J (u + M⁻¹ Gᵀ λ) + bias = 0,  where u is acceleration, velocity or displacement.
/// Its nodes are numbered from 0, and its rows come in an order that keeps the matrix narrow.
class RowSolver {
 public:
  /// The springs' ε is `softness` times the least of the inverse masses.
  RowSolver(std::vector<double> inverse_mass, double softness);

  std::vector<RowTerm> terms;  ///< by row
  std::vector<double> bias;

  void set_inverse_masses(std::vector<double> inverse_mass);
  /// Takes in the pattern of the terms.
  void analyse();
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
    EnvelopeLu<Real> matrix;
    std::vector<RowTerm> terms;  ///< that they were made from
    double softness = -1;
    bool is_regular = false;
    std::vector<Real> change;
    std::vector<Real> echo;
  };

  template <class Real>
  void factor(Factors<Real>& factors, double softness);
  /// Whether it converged.
  template <class Real>
  bool refine(Factors<Real>& factors, std::span<Vec2> u, Holding holding, double filter_softness);
  template <class Real>
  void correct(Factors<Real>& factors, std::span<Vec2> u, int filters);
  /// The largest residual, relative to u or to `least_scale`.
  double find_residual(std::span<const Vec2> u, double springs, double least_scale);

  std::vector<double> inverse_mass_;
  double softness_;
  double mass_ratio_ = 1;
  double compliance_ = 0;
  bool is_dependent_ = false;
  std::vector<std::size_t> first_;        ///< the first row that each is coupled to
  std::vector<std::size_t> by_node_;      ///< the terms, by node and then by row
  std::vector<std::size_t> node_starts_;  ///< where each node's begin there
  Factors<double> plain_;
  std::unique_ptr<Factors<DoubleDouble>> precise_;
  std::vector<double> multipliers_;
  std::vector<double> residual_;
  std::vector<Vec2> given_;
};

}  // namespace fb
