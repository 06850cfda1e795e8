#include "engine/solver/row_solver.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "numerics/tolerances.h"

namespace fb {

RowSolver::RowSolver(std::vector<double> inverse_mass, double softness) : softness_(softness) {
  set_inverse_masses(std::move(inverse_mass));
}

void RowSolver::set_inverse_masses(std::vector<double> inverse_mass) {
  inverse_mass_ = std::move(inverse_mass);
  plain_.terms.clear();
  if (precise_) precise_->terms.clear();
  if (inverse_mass_.empty()) {
    compliance_ = 1;
    return;
  }
  const auto [heaviest, lightest] = std::ranges::minmax(inverse_mass_);
  mass_ratio_ = lightest / heaviest;
  compliance_ = softness_ * heaviest;
}

void RowSolver::analyse() {
  const std::size_t rows = bias.size();
  multipliers_.assign(rows, 0);
  residual_.assign(rows, 0);
  node_starts_.assign(inverse_mass_.size() + 2, 0);
  for (const RowTerm& term : terms) ++node_starts_[term.node + 2];
  std::partial_sum(node_starts_.begin(), node_starts_.end(), node_starts_.begin());
  by_node_.resize(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) by_node_[node_starts_[terms[i].node + 1]++] = i;
  first_.resize(rows);
  std::iota(first_.begin(), first_.end(), 0);
  for (const RowTerm& term : terms)
    first_[term.row] = std::min(first_[term.row], terms[by_node_[node_starts_[term.node]]].row);
  plain_.softness = -1;
  precise_.reset();
}

// J Jᵀ rather than J M⁻¹ Jᵀ, in which a large mass ratio looks like dependence.
void RowSolver::judge_rank() {
  is_dependent_ = bias.size() > 2 * inverse_mass_.size();
  if (is_dependent_) return;
  EnvelopeLu<double>& matrix = plain_.matrix;
  plain_.softness = -1;
  matrix.reset(first_);
  for (std::size_t node = 0; node < inverse_mass_.size(); ++node) {
    for (std::size_t i = node_starts_[node]; i < node_starts_[node + 1]; ++i) {
      const RowTerm& later = terms[by_node_[i]];
      matrix.diagonal(later.row) += dot(later.measure, later.measure);
      for (std::size_t j = node_starts_[node]; j < i; ++j)
        matrix.above(later.row, terms[by_node_[j]].row) += dot(later.measure, terms[by_node_[j]].measure);
    }
  }
  is_dependent_ = !matrix.factor(Symmetry::Symmetric, tolerance::dependent_angle * tolerance::dependent_angle);
}

template <class Real>
void RowSolver::factor(Factors<Real>& factors, double softness) {
  if (factors.softness == softness && factors.terms == terms) return;
  factors.terms = terms;
  factors.softness = softness;
  const bool is_tilted = std::ranges::any_of(terms, [](const RowTerm& term) { return term.push != term.measure; });
  EnvelopeLu<Real>& matrix = factors.matrix;
  matrix.reset(first_);
  for (std::size_t node = 0; node < inverse_mass_.size(); ++node) {
    const auto coupling = [&](const RowTerm& measuring, const RowTerm& pushing) {
      return (Real(measuring.measure.x) * pushing.push.x + Real(measuring.measure.y) * pushing.push.y) *
             inverse_mass_[node];
    };
    for (std::size_t i = node_starts_[node]; i < node_starts_[node + 1]; ++i) {
      const RowTerm& later = terms[by_node_[i]];
      matrix.diagonal(later.row) += coupling(later, later);
      for (std::size_t j = node_starts_[node]; j < i; ++j) {
        const RowTerm& earlier = terms[by_node_[j]];
        matrix.above(later.row, earlier.row) += coupling(earlier, later);
        if (is_tilted) matrix.below(later.row, earlier.row) += coupling(later, earlier);
      }
    }
  }
  for (std::size_t row = 0; row < bias.size(); ++row) matrix.diagonal(row) += softness;
  factors.is_regular = matrix.factor(is_tilted ? Symmetry::Unsymmetric : Symmetry::Symmetric, 0);
}

double RowSolver::find_residual(std::span<const Vec2> u, double springs, double least_scale) {
  for (std::size_t row = 0; row < bias.size(); ++row) residual_[row] = -bias[row] - springs * multipliers_[row];
  for (const RowTerm& term : terms) residual_[term.row] -= dot(term.measure, u[term.node]);
  double scale = least_scale;
  for (const Vec2 each : u) scale = std::max(scale, extent(each));
  double largest = 0;
  for (const double each : residual_) largest = std::isnan(each) ? infinity : std::max(largest, std::abs(each));
  return largest == 0 ? 0 : largest / scale;
}

// The inverse S of A + ε magnifies what lies outside the range of A by 1/ε. Each filter 1 − εS takes that out again.
template <class Real>
void RowSolver::correct(Factors<Real>& factors, std::span<Vec2> u, int filters) {
  std::vector<Real>& change = factors.change;
  change.assign(residual_.begin(), residual_.end());
  factors.matrix.solve(change);
  for (int filter = 0; filter < filters; ++filter) {
    factors.echo = change;
    factors.matrix.solve(factors.echo);
    for (std::size_t row = 0; row < change.size(); ++row) change[row] -= factors.echo[row] * factors.softness;
  }
  for (std::size_t row = 0; row < change.size(); ++row) multipliers_[row] += static_cast<double>(change[row]);
  for (std::size_t node = 0; node < u.size(); ++node) {
    Real x = 0;
    Real y = 0;
    for (std::size_t i = node_starts_[node]; i < node_starts_[node + 1]; ++i) {
      const RowTerm& term = terms[by_node_[i]];
      x += change[term.row] * term.push.x;
      y += change[term.row] * term.push.y;
    }
    u[node] += inverse_mass_[node] * Vec2{static_cast<double>(x), static_cast<double>(y)};
  }
}

// Iterative refinement. With dependent rows the residual need not vanish, so there the multipliers show convergence.
template <class Real>
bool RowSolver::refine(Factors<Real>& factors, std::span<Vec2> u, Holding holding, double filter_softness) {
  const bool is_filtered = holding == Holding::Rigid && is_dependent_;
  const double springs = holding == Holding::Springs ? compliance_ : 0;
  factor(factors, is_filtered ? filter_softness : springs);
  std::ranges::fill(multipliers_, 0);
  if (!factors.is_regular) return false;
  double mass = 0;
  double momentum = 0;
  for (std::size_t node = 0; node < u.size(); ++node) {
    mass += 1 / inverse_mass_[node];
    momentum += extent(u[node]) / inverse_mass_[node];
  }
  double given_scale = mass > 0 ? momentum / mass : 0;
  for (const double each : bias) given_scale = std::max(given_scale, std::abs(each));
  const double least_scale = tolerance::cancelled_motion * given_scale;
  double residual = find_residual(u, springs, least_scale);
  double last_change = 0;

  for (int pass = 0; pass < cap::refinements && residual > tolerance::row_residual; ++pass) {
    correct(factors, u, is_filtered ? 2 : 0);
    const double last = std::exchange(residual, find_residual(u, springs, least_scale));
    if (!is_filtered && pass > 0 && !(residual < last / 2)) break;
    if (!is_filtered) continue;
    double largest_change = 0;
    double largest = 0;
    for (std::size_t row = 0; row < bias.size(); ++row) {
      largest_change = std::max(largest_change, std::abs(static_cast<double>(factors.change[row])));
      largest = std::max(largest, std::abs(multipliers_[row]));
    }
    // The change shrinks by the same factor in each pass.
    const double shrinking = pass > 0 ? largest_change / last_change : 1;
    if (largest_change * shrinking <= tolerance::settled_multipliers * largest) break;
    // Friction can give A a negative eigenvalue. One near −ε is magnified, not filtered; a larger ε leaves it free.
    if (shrinking > tolerance::diverging_filter && largest_change > tolerance::unmet_row * largest &&
        filter_softness < std::ranges::min(inverse_mass_)) {
      std::ranges::copy(given_, u.begin());
      return refine(factors, u, holding, 16 * filter_softness);
    }
    last_change = largest_change;
  }
  return is_filtered || residual < tolerance::unconverged_residual;
}

// A mass ratio, or a small pivot, can use up the digits of a double. The same method then runs with twice as many.
void RowSolver::solve(std::span<Vec2> u, Holding holding) {
  if (bias.empty()) return;
  given_.assign(u.begin(), u.end());
  const bool is_softened = holding == Holding::Springs || is_dependent_;
  const double plain_ratio = is_softened ? tolerance::plain_mass_ratio_if_redundant : tolerance::plain_mass_ratio;
  if (mass_ratio_ <= plain_ratio && refine(plain_, u, holding, compliance_)) return;
  std::ranges::copy(given_, u.begin());
  if (!precise_) precise_ = std::make_unique<Factors<DoubleDouble>>();
  if (refine(*precise_, u, holding, compliance_) || precise_->is_regular) return;
  std::ranges::fill(multipliers_, std::numeric_limits<double>::quiet_NaN());
  std::ranges::fill(u, Vec2{multipliers_[0], multipliers_[0]});
}

double RowSolver::strained_multiplier(std::size_t row, double noise) const {
  return multipliers_[row] + std::copysign(std::max(contradiction(row) - noise, 0.0), residual_[row]) / compliance_;
}

}  // namespace fb
