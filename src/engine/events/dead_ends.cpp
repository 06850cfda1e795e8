#include "engine/events/dead_ends.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "engine/dynamics/limits.h"
#include "engine/solver/complementarity.h"

namespace fb {
namespace {

[[noreturn]] void fail_as_straight(const System& system, std::vector<PartRef> culprits) {
  const std::string message = list_names(system, culprits) + (culprits.size() > 1 ? " are" : " is") +
                              " pulled dead straight, so a sideways load needs an infinite tension. Add some length, "
                              "so that there can be a sag.";
  throw RunFailure({FailureKind::Singularity, message, std::move(culprits)});
}

// The constraints of an island that would have to stretch, however its bodies accelerated, if they moved as in
// `motion`.
std::vector<PartRef> overstretched(std::span<const Contact> contacts, const Motion& motion, Island& island) {
  measure(contacts, motion, island);
  double scale = 0;
  for (ContactPoint& point : island.points) {
    point.law.two_sided = false;
    scale = std::max(scale, std::abs(point.rows.normal_bias));
  }
  std::vector<Vec2> accelerations(motion.size());
  std::vector<PartRef> culprits;
  if (choose_modes(island, accelerations) == ModeSearch::None) return culprits;
  for (const ContactPoint& point : island.points) {
    if (point.normal_motion(accelerations) < -tolerance::unmet_row * scale)
      culprits.push_back(touched_part(island.system(), contacts[point.index]));
  }
  std::ranges::sort(culprits);
  return culprits;
}

}  // namespace

// Beyond about 1e150, squares overflow.
void check_range(const System& system, const Motion& motion) {
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    const Vec2 position = motion.position(body);
    const Vec2 velocity = motion.velocity(body);
    if (dot(position, position) + dot(velocity, velocity) < tolerance::largest_square || system.nodes[body].path)
      continue;
    throw RunFailure({FailureKind::NotFinite,
                      "The motion of " + system.name_of(body_ref(body)) + " has grown too large for numbers to hold.",
                      {body_ref(body)}});
  }
}

void check_constraints(const System& system, const Modes& modes, const Motion& before, const Motion& after) {
  for (const AppliedConstraint& constraint : system.constraints) {
    if (constraint.rows.empty() || !modes.contacts[constraint.first_row].mode.closed) continue;
    const std::optional<DeadEnd> end = constraint.law->dead_end(before, after);
    if (!end || end->body >= system.body_count()) continue;
    throw RunFailure({FailureKind::Singularity,
                      system.name_of(body_ref(end->body)) + " " + std::string(end->reached) + " " +
                          system.name_of(constraint.part) + ", which can run no further.",
                      {body_ref(end->body), constraint.part}});
  }
}

// A moment on, the velocities are along the accelerations, unless the links are swinging already.
void check_straight_links(const System& system, const Modes& modes, const Motion& motion) {
  const auto constraints = std::span(modes.contacts).first(system.constraint_row_count());
  Buffer<Island> islands = closed_islands(system, constraints, motion);
  for (Island& island : islands) island.judge_rank();
  std::erase_if(islands,
                [](const Island& island) { return !island.rows().has_dependent_rows() || island.is_driven(); });
  if (islands.empty()) return;
  Dynamics dynamics(system, QuickPaths::Off);
  dynamics.adopt(modes, motion);
  const std::span<const Vec2> accelerations = dynamics.accelerate(motion);
  if (!std::ranges::all_of(accelerations, is_finite)) return;
  Motion setting_off = motion;
  for (const Island& island : dynamics.islands()) {
    for (const std::size_t node : island.free_nodes()) {
      const bool moves = extent(accelerations[node]) > tolerance::acceptable_breach * island.motion_scale();
      setting_off.velocity(node) = moves ? accelerations[node] : Vec2{};
    }
  }
  for (Island& island : islands) {
    for (const Motion* moving : std::array<const Motion*, 2>{&motion, &setting_off}) {
      std::vector<PartRef> culprits = overstretched(constraints, *moving, island);
      if (!culprits.empty()) fail_as_straight(system, std::move(culprits));
    }
  }
}

// A linkage passes a singular position in a few steps. One that stays in it would need an infinite tension.
void check_strain(Dynamics& dynamics, const RunState& before, RunState& after) {
  const System& system = dynamics.system();
  const auto is_dependent = [](const Island& island) { return island.rows().has_dependent_rows(); };
  after.strain = std::max(before.strain - 0.25, 0.0);
  if (!system.solver.projection || system.constraints.empty() || std::ranges::none_of(dynamics.islands(), is_dependent))
    return;
  const std::span<const Vec2> accelerations = dynamics.accelerate(before.motion);
  for (const Island& island : dynamics.islands()) {
    const auto is_unmet = [&](const ContactPoint& point) {
      return point.index < system.constraint_row_count() &&
             std::abs(point.normal_motion(accelerations)) > tolerance::strained_link * island.motion_scale();
    };
    if (std::ranges::none_of(island.points, is_unmet)) continue;
    after.strain = before.strain + 1;
    if (after.strain < cap::strained_steps) continue;
    if (island.is_driven()) fail_as_crushed(before.modes.contacts, island);
    fail_as_straight(system, parts_in(before.modes.contacts, island));
  }
}

std::optional<Trigger> jam_at_a_pole(Dynamics& dynamics, const RunState& state) {
  const System& system = dynamics.system();
  std::vector<Vec2> applied;
  applied_accelerations(system, state.modes, state.motion, applied);
  dynamics.accelerate(state.motion);
  std::optional<Trigger> jam;
  double largest = 0;
  for (const Island& island : dynamics.islands()) {
    double usual = 0;
    for (const std::size_t node : island.free_nodes()) {
      const Scale& scale = state.scales[node];
      usual += system.nodes[node].mass * (norm(applied[node]) + scale.speed * scale.speed / scale.length);
    }
    for (const ContactPoint& point : island.points) {
      const double friction = point.mode.friction == FrictionMode::Sliding ? std::abs(point.force.friction) : 0;
      if (!(friction > std::max(largest, tolerance::jamming_force * usual))) continue;
      largest = friction;
      jam = trigger_at(Limit::Friction, state.modes.contacts, island, point);
    }
  }
  return jam;
}

void check_stall(const System& system, const StepEnd& end, const RunState& before, RunState& after) {
  const double no_time = std::max(tolerance::stalled_step * before.memory.first_length,
                                  tolerance::stalled_clock * std::abs(before.motion.time));
  after.stalled_events = end.cause && end.elapsed < no_time ? before.stalled_events + 1 : 0;
  if (!end.cause || after.stalled_events < cap::stalled_events) return;
  const bool is_a_switch = end.triggers.empty() && end.cause->section != Section::Actions;
  const std::string advice =
      is_a_switch ? " Each side of a switch in its formula pushes back toward the other. For dry friction, use a track."
                  : "";
  throw RunFailure(
      {FailureKind::EndlessEvents,
       list_names(system, {*end.cause}) + " switches back and forth without end while no time passes." + advice,
       {*end.cause}});
}

}  // namespace fb
