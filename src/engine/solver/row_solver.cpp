#include "engine/solver/row_solver.h"

#include <algorithm>
#include <utility>

#include "geometry/vec2.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

double largest_in(std::span<const Pair> pairs) {
  Pair largest{};
  for (const Pair pair : pairs) largest = larger(largest, magnitudes(pair));
  return std::max(largest[0], largest[1]);
}

}  // namespace

RowSolver::RowSolver(std::size_t blocks, Buffer<TermPlace> places, std::size_t freedoms, double softness)
    : terms(places.size()),
      modes(blocks),
      bias(blocks),
      places_(std::move(places)),
      freedoms_(freedoms),
      softness_(softness),
      diagonal_(blocks),
      multipliers_(blocks),
      residual_(blocks) {}

void RowSolver::set_inverse_masses(Buffer<Triple> inverse_mass) {
  inverse_mass_ = std::move(inverse_mass);
  plain_.softness = -1;
  precise_.reset();
  if (inverse_mass_.empty()) return;
  double greatest = 0;
  least_inverse_mass_ = infinity;
  for (const Triple& each : inverse_mass_) {
    least_inverse_mass_ = std::min({least_inverse_mass_, each.x, each.arc});
    greatest = std::max({greatest, each.x, each.arc});
  }
  mass_ratio_ = greatest / least_inverse_mass_;
  compliance_ = softness_ * least_inverse_mass_;
}

std::size_t RowSolver::held_rows() const {
  Pair count{};
  for (const BlockMode& mode : modes) count += mode.held;
  return static_cast<std::size_t>(count[0] + count[1]);
}

// A row that is not held pushes nothing, so its multiplier changes no other, and is thrown away.
template <class Real, class Give>
bool RowSolver::factor(Factors<Real>& factors, std::span<const Triple> weights, const Give& give, double least_pivot) {
  if (!layout_) layout_ = RowLayout::of(modes.size(), inverse_mass_.size(), places_);
  bool is_tilted = false;
  for (std::size_t block = 0; block < modes.size(); ++block) {
    diagonal_[block] = modes[block].held * give(block) + (Pair{1, 1} - modes[block].held);
    is_tilted |= modes[block].tilt != 0;
  }
  factors.pushes.resize(terms.size());
  BlockTerm* pushes = factors.pushes.data();
  for (const TermPlace& place : places_) {
    const BlockTerm term = terms[static_cast<std::size_t>(&place - places_.data())];
    const auto push = [mode = modes[place.block]](Pair entries) {
      return entries * mode.held + Pair{entries[1], entries[1]} * Pair{mode.tilt, 0};
    };
    *pushes++ = {push(term.x), push(term.y), push(term.arc)};
  }
  return layout_->factor(is_tilted ? terms : factors.pushes, factors.pushes, weights, diagonal_, least_pivot,
                         factors.matrix);
}

// J Jᵀ rather than J M⁻¹ Jᵀ, in which a large mass ratio looks like dependence.
void RowSolver::judge_rank() {
  std::ranges::fill(residual_, Pair{});
  if (modes == ranked_modes_ && terms == ranked_terms_) return;
  ranked_modes_ = modes;
  ranked_terms_ = terms;
  is_dependent_ = held_rows() > freedoms_;
  if (is_dependent_) return;
  plain_.softness = -1;
  given_.assign(inverse_mass_.size(), {1, 1, 1});
  is_dependent_ = !factor(
      plain_, given_, [](std::size_t) { return 0.0; }, tolerance::dependent_angle * tolerance::dependent_angle);
}

bool RowSolver::factor_with(std::span<const Pair> give) {
  plain_.softness = -1;
  return factor(
      plain_, inverse_mass_, [&](std::size_t block) { return give[block]; }, 0);
}

void RowSolver::find_multipliers(std::span<Pair> in_and_out) {
  const std::span<const LuPattern::Index> places = layout_->pattern().places;
  plain_.change.assign(places.size(), Pair{});
  for (std::size_t block = 0; block < in_and_out.size(); ++block) plain_.change[places[block]] = in_and_out[block];
  plain_.matrix.solve(plain_.change);
  for (std::size_t block = 0; block < in_and_out.size(); ++block) in_and_out[block] = plain_.change[places[block]];
}

double RowSolver::find_residual(std::span<const Triple> u, double springs, double least_scale) {
  Pair* residual = residual_.data();
  const std::size_t blocks = modes.size();
  for (std::size_t block = 0; block < blocks; ++block) residual[block] = bias[block] + multipliers_[block] * springs;
  const BlockTerm* term = terms.data();
  for (const auto [block, body] : places_) residual[block] += (term++)->times(u[body]);
  Pair largest{};
  Pair sum{};
  for (std::size_t block = 0; block < blocks; ++block) {
    const Pair own = residual[block] = Pair{} - residual[block] * modes[block].held;
    largest = larger(largest, magnitudes(own));
    sum += own;
  }
  Pair scale{least_scale, 0};
  for (const Triple& each : u) scale = larger(scale, Pair{each.extent_of_centre(), std::abs(each.arc)});
  if (std::isnan(sum[0] + sum[1])) return infinity;
  const double worst = std::max(largest[0], largest[1]);
  return worst == 0 ? 0 : worst / std::max(scale[0], scale[1]);
}

// The inverse S of A + ε magnifies what lies outside the range of A by 1/ε. Each filter 1 − εS takes that out again.
template <class Real>
double RowSolver::correct(Factors<Real>& factors, std::span<Triple> u, int filters) {
  const std::span<const LuPattern::Index> all = layout_->pattern().places;
  const std::span<const LuPattern::Index> own = all.first(modes.size());
  factors.change.resize(all.size());
  const std::span<PairOf<Real>> change = factors.change;
  const auto clear_ties = [&] {
    for (const std::size_t tie : all.subspan(own.size())) change[tie] = PairOf<Real>{};
  };
  clear_ties();
  for (std::size_t block = 0; block < own.size(); ++block) change[own[block]] = widened<Real>(residual_[block]);
  factors.matrix.solve(change);
  for (int filter = 0; filter < filters; ++filter) {
    clear_ties();
    factors.echo = factors.change;
    factors.matrix.solve(factors.echo);
    const Real softness = factors.softness;
    for (std::size_t place = 0; place < change.size(); ++place) change[place] -= factors.echo[place] * softness;
  }
  Pair largest{};
  for (std::size_t block = 0; block < own.size(); ++block) {
    const PairOf<Real> found = change[own[block]];
    const Pair step = Pair{static_cast<double>(found[0]), static_cast<double>(found[1])} * modes[block].held;
    multipliers_[block] += step;
    largest = larger(largest, magnitudes(step));
  }
  factors.sums.resize(u.size());
  std::ranges::fill(factors.sums, std::array<PairOf<Real>, 3>{});
  auto* const sums = factors.sums.data();
  const BlockTerm* push = factors.pushes.data();
  for (const auto [block, body] : places_) {
    const PairOf<Real> step = change[own[block]];
    const BlockTerm term = *push++;
    sums[body][0] += widened<Real>(term.x) * step;
    sums[body][1] += widened<Real>(term.y) * step;
    sums[body][2] += widened<Real>(term.arc) * step;
  }
  for (std::size_t body = 0; body < u.size(); ++body) {
    const auto total = [&](std::size_t axis) { return static_cast<double>(sums[body][axis][0] + sums[body][axis][1]); };
    const Triple& weights = inverse_mass_[body];
    u[body] = {u[body].x + weights.x * total(0), u[body].y + weights.y * total(1),
               u[body].arc + weights.arc * total(2)};
  }
  return std::max(largest[0], largest[1]);
}

// Iterative refinement, in which the error shrinks by the same factor in each pass. With dependent rows the residual
// need not vanish, so there the multipliers show convergence.
template <class Real>
bool RowSolver::refine(Factors<Real>& factors, std::span<Triple> u, double least_scale, Holding holding,
                       double filter_softness) {
  const bool is_filtered = holding == Holding::Rigid && is_dependent_;
  const double springs = holding == Holding::Springs ? compliance_ : 0;
  const double softness = is_filtered ? filter_softness : springs;
  std::ranges::fill(multipliers_, Pair{});
  double residual = find_residual(u, springs, least_scale);
  if (residual <= tolerance::row_residual) return true;
  if (factors.softness != softness || factors.modes != modes || factors.terms != terms) {
    factors.terms = terms;
    factors.modes = modes;
    factors.softness = softness;
    factors.is_regular = factor(
        factors, inverse_mass_, [&](std::size_t) { return softness; }, 0);
  }
  if (!factors.is_regular) return false;
  double last_residual = 0;
  double last_change = 0;
  for (int pass = 0; pass < cap::refinements && residual > tolerance::row_residual; ++pass) {
    const double largest_change = correct(factors, u, is_filtered ? 2 : 0);
    if (!is_filtered && residual < tolerance::unconverged_residual &&
        residual * residual < tolerance::row_residual * last_residual)
      return true;
    last_residual = std::exchange(residual, find_residual(u, springs, least_scale));
    if (!is_filtered && pass > 0 && !(residual < last_residual / 2)) break;
    if (!is_filtered) continue;
    const double largest = largest_in(multipliers_);
    const double shrinking = pass > 0 ? largest_change / last_change : 1;
    if (largest_change * shrinking <= tolerance::settled_multipliers * largest) break;
    // Friction can give A a negative eigenvalue. One near −ε is magnified, not filtered; a larger ε leaves it free.
    if (shrinking > tolerance::diverging_filter && largest_change > tolerance::unmet_row * largest &&
        filter_softness < least_inverse_mass_) {
      std::ranges::copy(given_, u.begin());
      return refine(factors, u, least_scale, holding, 16 * filter_softness);
    }
    last_change = largest_change;
  }
  return is_filtered || residual < tolerance::unconverged_residual;
}

// A mass ratio, or a small pivot, can use up the digits of a double. The same method then runs with twice as many.
void RowSolver::solve(std::span<Triple> u, double given_scale, Holding holding) {
  if (held_rows() == 0) return;
  given_.assign(u.begin(), u.end());
  const double least_scale = tolerance::cancelled_motion * std::max(given_scale, largest_in(bias));
  const bool is_softened = holding == Holding::Springs || is_dependent_;
  const double plain_ratio = is_softened ? tolerance::plain_mass_ratio_if_redundant : tolerance::plain_mass_ratio;
  if (mass_ratio_ <= plain_ratio && refine(plain_, u, least_scale, holding, compliance_)) return;
  std::ranges::copy(given_, u.begin());
  if (!precise_) precise_ = std::make_unique<Factors<DoubleDouble>>();
  if (refine(*precise_, u, least_scale, holding, compliance_) || precise_->is_regular) return;
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  std::ranges::fill(multipliers_, Pair{unknown, unknown});
  std::ranges::fill(u, Triple{unknown, unknown, unknown});
}

double RowSolver::strained_multiplier(std::size_t row, double noise) const {
  return multiplier(row) +
         std::copysign(std::max(contradiction(row) - noise, 0.0), residual_[row / 2][row % 2]) / compliance_;
}

}  // namespace fb
