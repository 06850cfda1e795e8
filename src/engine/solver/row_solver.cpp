#include "engine/solver/row_solver.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace fb {
namespace {

// A row within 1e-3 radians of the span of the others calls for the softened solve. The pivots of a chain of n links
// are about 1/n, so length alone does not.
constexpr double dependent_pivot = 1e-6;
// The softened solve ignores directions in which J is below 1e-4.
constexpr double cutoff_squared = 1e-8;

}  // namespace

// Reverse Cuthill–McKee: a breadth-first walk from a far end keeps the envelope narrow.
void RowSolver::order_rows(const std::vector<std::size_t>& by_node) {
  const std::size_t rows = bias.size();
  std::vector<std::size_t> position(terms.size());
  for (std::size_t i = 0; i < by_node.size(); ++i) position[by_node[i]] = i;
  std::vector<std::size_t> row_start(rows + 1, 0);
  for (const RowTerm& term : terms) ++row_start[term.row + 1];
  std::partial_sum(row_start.begin(), row_start.end(), row_start.begin());

  std::vector<std::size_t> order(rows);
  std::iota(order.begin(), order.end(), 0);
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<std::size_t> walk;
    std::vector<char> seen(rows, 0);
    const auto visit = [&](std::size_t row) {
      if (std::exchange(seen[row], 1) == 0) walk.push_back(row);
    };
    std::size_t done = 0;
    std::ranges::reverse(order);
    for (const std::size_t root : order) {
      for (visit(root); done < walk.size(); ++done) {
        for (std::size_t term = row_start[walk[done]]; term < row_start[walk[done] + 1]; ++term) {
          std::size_t i = position[term];
          while (i > 0 && terms[by_node[i - 1]].node == terms[term].node) --i;
          for (; i < by_node.size() && terms[by_node[i]].node == terms[term].node; ++i) visit(terms[by_node[i]].row);
        }
      }
    }
    order = std::move(walk);
  }
  place_.resize(rows);
  for (std::size_t i = 0; i < rows; ++i) place_[order[i]] = rows - 1 - i;
}

void RowSolver::analyse(std::span<const double> inverse_mass) {
  inverse_mass_ = inverse_mass;
  const std::size_t rows = bias.size();
  for (std::vector<double>* each : {&multipliers_, &residual_, &change_, &echo_}) each->assign(rows, 0);
  if (rows == 0) return;
  std::vector<std::size_t> by_node(terms.size());
  std::iota(by_node.begin(), by_node.end(), 0);
  std::ranges::sort(by_node, {}, [&](std::size_t term) { return std::pair(terms[term].node, term); });
  order_rows(by_node);

  std::vector<std::size_t> first(rows);
  std::iota(first.begin(), first.end(), 0);
  couplings_.clear();
  double heaviest = infinity;
  double lightest = 0;
  for (std::size_t begin = 0, end = 0; begin < by_node.size(); begin = end) {
    const std::size_t node = terms[by_node[begin]].node;
    heaviest = std::min(heaviest, inverse_mass[node]);
    lightest = std::max(lightest, inverse_mass[node]);
    while (end < by_node.size() && terms[by_node[end]].node == node) ++end;
    for (std::size_t i = begin; i < end; ++i) {
      std::size_t& reach = first[place_[terms[by_node[i]].row]];
      for (std::size_t j = begin; j < end; ++j) {
        reach = std::min(reach, place_[terms[by_node[j]].row]);
        couplings_.push_back({by_node[i], by_node[j], 0});
      }
    }
  }
  softness_if_dependent_ = terms.empty() ? 1 : std::max(cutoff_squared * heaviest, 1e-13 * lightest);
  matrix_ = Factorization::create(first);
  for (Coupling& each : couplings_) {
    each.slot = matrix_->slot(place_[terms[each.measuring_term].row], place_[terms[each.pushing_term].row]);
  }
}

// J Jᵀ rather than J M⁻¹ Jᵀ, in which a large mass ratio looks like dependence.
void RowSolver::judge_rank() {
  softness_ = 0;
  if (bias.empty()) return;
  const std::span<double> values = matrix_->values();
  std::ranges::fill(values, 0);
  for (const Coupling& each : couplings_) {
    values[each.slot] += dot(terms[each.measuring_term].measure, terms[each.pushing_term].measure);
  }
  if (!matrix_->factor(dependent_pivot)) softness_ = softness_if_dependent_;
}

void RowSolver::assemble() {
  const std::span<double> values = matrix_->values();
  std::ranges::fill(values, 0);
  for (const Coupling& each : couplings_) {
    const RowTerm& measuring = terms[each.measuring_term];
    values[each.slot] += inverse_mass_[measuring.node] * dot(measuring.measure, terms[each.pushing_term].push);
  }
  for (std::size_t row = 0; row < bias.size() && softness_ > 0; ++row) values[matrix_->slot(row, row)] += softness_;
}

void RowSolver::factor() {
  if (bias.empty()) return;
  assemble();
  if (!matrix_->factor(0)) std::ranges::fill(bias, std::numeric_limits<double>::quiet_NaN());
}

double RowSolver::find_residual(std::span<const Vec2> u) {
  double scale = 0;
  for (std::size_t row = 0; row < bias.size(); ++row) residual_[row] = -bias[row];
  for (const RowTerm& term : terms) {
    residual_[term.row] -= dot(term.measure, u[term.node]);
    scale = std::max(scale, std::abs(u[term.node].x) + std::abs(u[term.node].y));
  }
  double largest = 0;
  for (const double each : residual_) largest = std::isnan(each) ? infinity : std::max(largest, std::abs(each));
  return largest == 0 ? 0 : largest / scale;
}

// Iterative refinement. With dependent rows the matrix is A + ε, whose inverse S magnifies what lies outside the range
// of A by 1/ε; applying 1 − εS twice takes that part out again.
void RowSolver::solve(std::span<Vec2> u) {
  std::ranges::fill(multipliers_, 0);
  const int most_passes = softness_ > 0 ? 4 : 2;
  for (int pass = 0; find_residual(u) > 1e-15 && pass < most_passes; ++pass) {
    for (std::size_t row = 0; row < bias.size(); ++row) change_[place_[row]] = residual_[row];
    matrix_->solve(change_);
    for (int filter = 0; filter < 2 && softness_ > 0; ++filter) {
      echo_ = change_;
      matrix_->solve(echo_);
      for (std::size_t i = 0; i < change_.size(); ++i) change_[i] -= softness_ * echo_[i];
    }
    double largest_change = 0;
    double largest = 0;
    for (std::size_t row = 0; row < bias.size(); ++row) {
      multipliers_[row] += change_[place_[row]];
      largest_change = std::max(largest_change, std::abs(change_[place_[row]]));
      largest = std::max(largest, std::abs(multipliers_[row]));
    }
    for (const RowTerm& term : terms)
      u[term.node] += (inverse_mass_[term.node] * change_[place_[term.row]]) * term.push;
    // The error shrinks by the same factor in each pass, so the next change would be lost in rounding.
    if (softness_ > 0 && largest_change < 1e-7 * largest) {
      find_residual(u);
      break;
    }
  }
}

double RowSolver::strained_multiplier(std::size_t row, double noise) const {
  return multipliers_[row] + (contradiction(row) > noise ? residual_[row] / softness_ : 0);
}

}  // namespace fb
