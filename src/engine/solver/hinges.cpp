#include "engine/solver/hinges.h"

#include <algorithm>
#include <map>

#include "numerics/tolerances.h"

namespace fb {

Hinges::Hinges(const System& system, std::span<const std::size_t> free_nodes, std::vector<Hinge> hinges)
    : hinges_(std::move(hinges)), nodes_(free_nodes.begin(), free_nodes.end()), biases_(hinges_.size()) {
  std::map<std::size_t, std::uint32_t> bodies;
  std::vector<TermPlace> places;
  const auto add_end = [&](const Anchor& anchor, double side, std::size_t hinge) {
    End& end = ends_.emplace_back(End{anchor, side, hinge});
    const double of_angle = anchor.turning ? system.inverse_mass[anchor.turning->node] : 0;
    end.mobility = system.inverse_mass[anchor.node];
    end.turning_mobility = anchor.is_off_centre() ? of_angle : 0;
    if (end.mobility == 0 && end.turning_mobility == 0) return;
    const auto [body, is_new] = bodies.try_emplace(anchor.node, static_cast<std::uint32_t>(bodies.size()));
    const double of_centre = end.mobility > 0 ? end.mobility : of_angle;
    if (is_new) inverse_mass_.push_back({of_centre, of_centre, of_angle > 0 ? of_angle : of_centre});
    end.term = terms_.size();
    places.push_back({static_cast<std::uint32_t>(hinge), body->second});
    terms_.push_back(end.mobility > 0 ? BlockTerm{Pair{side, 0}, Pair{0, side}} : BlockTerm{});
  };
  for (const std::size_t node : nodes_)
    greatest_inverse_mass_ = std::max(greatest_inverse_mass_, system.inverse_mass[node]);
  for (std::size_t index = 0; index < hinges_.size(); ++index) {
    add_end(hinges_[index].first, 1, index);
    if (const std::optional<Anchor>& second = hinges_[index].second) add_end(*second, -1, index);
  }
  layout_ = RowLayout::of(hinges_.size(), bodies.size(), places);
}

void Hinges::measure(const Motion& motion) {
  for (End& end : ends_) {
    end.arm = end.anchor.arm(motion);
    if (!end.anchor.turning) continue;
    end.lever = (1 / end.anchor.turning->radius) * left_of(end.arm);
    if (end.term && end.turning_mobility > 0) terms_[*end.term].arc = Pair{end.lever.x, end.lever.y} * end.side;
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
  return layout_->factor(terms_, terms_, inverse_mass_, {}, least_pivot, matrix_);
}

void Hinges::solve(std::span<Vec2> u) {
  for (const End& end : ends_) {
    const Vec2 turning = end.anchor.turning ? u[end.anchor.turning->node].x * end.lever : Vec2{};
    biases_[end.hinge] += end.side * (u[end.anchor.node] + turning);
  }
  const std::vector<LuPattern::Index>& order = layout_->pattern().places;
  forces_.assign(order.size(), Pair{});
  for (std::size_t index = 0; index < biases_.size(); ++index)
    forces_[order[index]] = Pair{biases_[index].x, biases_[index].y};
  matrix_.solve(forces_);
  for (const End& end : ends_) {
    const Pair found = forces_[order[end.hinge]];
    const Vec2 force = end.side * Vec2{found[0], found[1]};
    if (end.mobility > 0) u[end.anchor.node] -= end.mobility * force;
    if (end.anchor.turning && end.turning_mobility > 0)
      u[end.anchor.turning->node].x -= end.turning_mobility * dot(end.lever, force);
  }
}

bool Hinges::is_well_conditioned(const Motion& motion, std::vector<Vec2>& /*scratch*/) {
  measure(motion);
  return factor(tolerance::sound_pivot * greatest_inverse_mass_);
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
