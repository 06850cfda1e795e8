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
  plain_.softness = -1;
  precise_.reset();
  if (inverse_mass_.empty()) {
    compliance_ = 1;
    return;
  }
  const auto [heaviest, lightest] = std::ranges::minmax(inverse_mass_);
  mass_ratio_ = lightest / heaviest;
  compliance_ = softness_ * heaviest;
}

template <class Real>
void RowSolver::assemble(std::span<const double> weights, double softness, Symmetry symmetry, BlockLu<Real>& matrix) {
  if (!layout_) layout_ = RowLayout::of(bias.size() / 2, inverse_mass_.size(), places);
  diagonal_.resize(bias.size());
  for (std::size_t row = 0; row < bias.size(); ++row) diagonal_[row] = is_held[row] != 0 ? softness : 1;
  layout_->assemble(terms, weights, diagonal_, symmetry, matrix);
}

// J Jᵀ rather than J M⁻¹ Jᵀ, in which a large mass ratio looks like dependence.
void RowSolver::judge_rank() {
  residual_.assign(bias.size(), 0);
  is_dependent_ = std::cmp_greater(std::ranges::count(is_held, 1), 2 * inverse_mass_.size());
  if (is_dependent_) return;
  plain_.softness = -1;
  assemble(std::vector<double>(inverse_mass_.size(), 1), 0, Symmetry::Symmetric, plain_.matrix);
  is_dependent_ = !plain_.matrix.factor(Symmetry::Symmetric, tolerance::dependent_angle * tolerance::dependent_angle);
}

template <class Real>
void RowSolver::factor(Factors<Real>& factors, double softness) {
  if (factors.softness == softness && factors.terms == terms && factors.is_held == is_held) return;
  factors.terms = terms;
  factors.is_held = is_held;
  factors.softness = softness;
  const bool is_tilted = std::ranges::any_of(terms, [](const BlockTerm& term) { return term.push != term.measure; });
  const Symmetry symmetry = is_tilted ? Symmetry::Unsymmetric : Symmetry::Symmetric;
  assemble(inverse_mass_, softness, symmetry, factors.matrix);
  factors.is_regular = factors.matrix.factor(symmetry, 0);
}

double RowSolver::find_residual(std::span<const Vec2> u, double springs, double least_scale) {
  double largest = 0;
  double sum = 0;
  std::size_t i = 0;
  for (std::size_t row = 0; row < bias.size(); row += 2) {
    Vec2 first;
    Vec2 second;
    for (; i < terms.size() && places[i].block == row / 2; ++i) {
      const Vec2 motion = u[places[i].node];
      first += {terms[i].measure[0].x * motion.x, terms[i].measure[0].y * motion.y};
      second += {terms[i].measure[1].x * motion.x, terms[i].measure[1].y * motion.y};
    }
    const double one = residual_[row] = -bias[row] - springs * multipliers_[row] - (first.x + first.y);
    const double two = residual_[row + 1] = -bias[row + 1] - springs * multipliers_[row + 1] - (second.x + second.y);
    largest = std::max(largest, std::max(std::abs(one), std::abs(two)));
    sum += one + two;
  }
  double scale = least_scale;
  for (const Vec2 each : u) scale = std::max(scale, extent(each));
  if (std::isnan(sum)) return infinity;
  return largest == 0 ? 0 : largest / scale;
}

// The inverse S of A + ε magnifies what lies outside the range of A by 1/ε. Each filter 1 − εS takes that out again.
template <class Real>
double RowSolver::correct(Factors<Real>& factors, std::span<Vec2> u, int filters) {
  const std::span<const LuPattern::Index> all = layout_->pattern().places;
  const std::span<const LuPattern::Index> own = all.first(bias.size() / 2);
  std::vector<std::array<Real, 2>>& change = factors.change;
  change.assign(all.size(), {});
  for (std::size_t block = 0; block < own.size(); ++block)
    change[own[block]] = {residual_[2 * block], residual_[2 * block + 1]};
  factors.matrix.solve(change);
  for (int filter = 0; filter < filters; ++filter) {
    for (const std::size_t tie : all.subspan(own.size())) change[tie] = {};
    factors.echo = change;
    factors.matrix.solve(factors.echo);
    for (std::size_t place = 0; place < change.size(); ++place) {
      change[place][0] -= factors.echo[place][0] * factors.softness;
      change[place][1] -= factors.echo[place][1] * factors.softness;
    }
  }
  double largest = 0;
  for (std::size_t row = 0; row < bias.size(); ++row) {
    const auto step = static_cast<double>(change[own[row / 2]][row % 2]);
    multipliers_[row] += step;
    largest = std::max(largest, std::abs(step));
  }
  factors.pushes.assign(u.size(), {});
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto& [first, second] = change[own[places[i].block]];
    const std::array<Vec2, 2>& push = terms[i].push;
    std::array<Real, 2>& sum = factors.pushes[places[i].node];
    sum = {sum[0] + (first * push[0].x + second * push[1].x), sum[1] + (first * push[0].y + second * push[1].y)};
  }
  for (std::size_t node = 0; node < u.size(); ++node) {
    const auto& [x, y] = factors.pushes[node];
    u[node] += inverse_mass_[node] * Vec2{static_cast<double>(x), static_cast<double>(y)};
  }
  return largest;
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
    const double largest_change = correct(factors, u, is_filtered ? 2 : 0);
    const double last = std::exchange(residual, find_residual(u, springs, least_scale));
    if (!is_filtered && pass > 0 && !(residual < last / 2)) break;
    if (!is_filtered) continue;
    double largest = 0;
    for (const double multiplier : multipliers_) largest = std::max(largest, std::abs(multiplier));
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
  multipliers_.resize(bias.size());
  residual_.resize(bias.size());
  if (std::ranges::count(is_held, 1) == 0) return;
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
