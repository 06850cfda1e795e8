#include "engine/solver/hinges.h"

#include <algorithm>

#include "numerics/tolerances.h"

namespace fb {

Hinges::Hinges(const System& system, std::span<const std::size_t> free_nodes, std::vector<Hinge> hinges)
    : hinges_(std::move(hinges)), nodes_(free_nodes.begin(), free_nodes.end()), biases_(hinges_.size()) {
  for (const std::size_t node : nodes_) inverse_mass_.push_back(system.inverse_mass[node]);
  const auto add_end = [&](const Anchor& anchor, double side, std::size_t hinge) {
    const auto add_term = [&](std::size_t node, std::array<Vec2, 2> entries) {
      const auto slot = std::ranges::lower_bound(nodes_, node) - nodes_.begin();
      places_.push_back({static_cast<std::uint32_t>(hinge), static_cast<std::uint32_t>(slot)});
      terms_.push_back({entries, entries});
    };
    End& end = ends_.emplace_back(End{anchor, side, hinge});
    if (system.is_free(anchor.node)) add_term(anchor.node, {{{side, 0}, {0, side}}});
    if (!anchor.turning || !anchor.is_off_centre() || !system.is_free(anchor.turning->node)) return;
    end.turning_term = terms_.size();
    add_term(anchor.turning->node, {});
  };
  for (std::size_t index = 0; index < hinges_.size(); ++index) {
    add_end(hinges_[index].first, 1, index);
    if (const std::optional<Anchor>& second = hinges_[index].second) add_end(*second, -1, index);
  }
  layout_ = RowLayout::of(hinges_.size(), nodes_.size(), places_);
}

void Hinges::measure(const Motion& motion) {
  for (End& end : ends_) {
    end.arm = end.anchor.arm(motion);
    if (!end.anchor.turning) continue;
    end.lever = (1 / end.anchor.turning->radius) * left_of(end.arm);
    if (!end.turning_term) continue;
    BlockTerm& term = terms_[*end.turning_term];
    term.push = term.measure = {{{end.side * end.lever.x, 0}, {end.side * end.lever.y, 0}}};
  }
}

double Hinges::find_gaps(const Motion& motion) {
  measure(motion);
  for (std::size_t index = 0; index < hinges_.size(); ++index)
    biases_[index] = hinges_[index].second ? Vec2{} : -hinges_[index].ground;
  for (const End& end : ends_) biases_[end.hinge] += end.side * (motion.position(end.anchor.node) + end.arm);
  double worst = 0;
  for (std::size_t index = 0; index < hinges_.size(); ++index) {
    const Hinge& hinge = hinges_[index];
    const double error =
        extent(biases_[index]) - 2 * tolerance::rounding_gap * extent(motion.position(hinge.first.node));
    worst = std::isnan(error) ? infinity : std::max(worst, error / hinge.size);
  }
  return worst;
}

bool Hinges::factor(double least_pivot) {
  layout_->assemble(terms_, inverse_mass_, {}, Symmetry::Symmetric, matrix_);
  return matrix_.factor(Symmetry::Symmetric, least_pivot);
}

void Hinges::solve(std::span<Vec2> u) {
  for (const End& end : ends_) {
    const Vec2 turning = end.anchor.turning ? u[end.anchor.turning->node].x * end.lever : Vec2{};
    biases_[end.hinge] += end.side * (u[end.anchor.node] + turning);
  }
  const std::vector<LuPattern::Index>& order = layout_->pattern().places;
  forces_.assign(order.size(), {});
  for (std::size_t index = 0; index < biases_.size(); ++index)
    forces_[order[index]] = {biases_[index].x, biases_[index].y};
  matrix_.solve(forces_);
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const auto& [x, y] = forces_[order[places_[i].block]];
    u[nodes_[places_[i].node]] -= inverse_mass_[places_[i].node] * (x * terms_[i].push[0] + y * terms_[i].push[1]);
  }
}

bool Hinges::is_well_conditioned(const Motion& motion, std::vector<Vec2>& /*scratch*/) {
  measure(motion);
  return factor(tolerance::sound_pivot * std::ranges::max(inverse_mass_));
}

// An end accelerates at a + α × arm − ω²·arm.
void Hinges::constrain(const Motion& motion, std::span<Vec2> accelerations) {
  measure(motion);
  const double unknown = factor(0) ? 0 : std::numeric_limits<double>::quiet_NaN();
  std::ranges::fill(biases_, Vec2{unknown, unknown});
  for (const End& end : ends_) {
    const double spin = end.anchor.spin(motion);
    biases_[end.hinge] -= (end.side * spin * spin) * end.arm;
  }
  solve(accelerations);
}

bool Hinges::remove_drift(Motion& motion, std::vector<Vec2>& scratch) {
  scratch.resize(motion.size());
  const auto for_each_node = [&](const auto& visit) {
    for (const End& end : ends_) {
      visit(end.anchor.node);
      if (end.anchor.turning) visit(end.anchor.turning->node);
    }
  };
  double worst = find_gaps(motion);
  double last = infinity;
  for (int pass = 0; pass < cap::drift_corrections && worst > tolerance::rounding_gap && worst < last / 2; ++pass) {
    if (!factor(0)) return false;
    for_each_node([&](std::size_t node) { scratch[node] = {}; });
    solve(scratch);
    for (const std::size_t node : nodes_) motion.position(node) += scratch[node];
    last = std::exchange(worst, find_gaps(motion));
  }
  if (!factor(0)) return false;
  for_each_node([&](std::size_t node) { scratch[node] = motion.velocity(node); });
  std::ranges::fill(biases_, Vec2{});
  solve(scratch);
  for (const std::size_t node : nodes_) motion.velocity(node) = scratch[node];
  return worst < tolerance::contradictory_gap;
}

}  // namespace fb
