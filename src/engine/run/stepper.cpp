#include "engine/run/stepper.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "engine/dynamics/contact_list.h"
#include "engine/dynamics/projection.h"
#include "engine/events/dead_ends.h"
#include "engine/integrators/flight_plan.h"

namespace fb {
namespace {

constexpr std::size_t most_stalled_events = 2000;
constexpr double most_strained_steps = 600;
constexpr int most_probed_steps = 8;

bool has_only_rods(const System& system, const Modes& modes, const StepEnd& end) {
  const auto is_rod = [](const Contact& contact) {
    return contact.shape == ContactShape::Constraint && contact.two_sided;
  };
  const bool path_may_jump = std::ranges::any_of(
      system.prescribed, [&](std::size_t node) { return system.nodes[node].path_switches.count > 0; });
  return end.candidates.empty() && !path_may_jump && std::ranges::all_of(modes.contacts, is_rod);
}

}  // namespace

Stepper::Stepper(const System& system)
    : system_(&system),
      can_fly_(can_fly(system)),
      integrator_(make_integrator(system)),
      dynamics_(system),
      dynamics_after_event_(system) {}

void Stepper::stand_still(PlannedStep& planned) {
  planned.step = {planned.before.motion};
  planned.elapsed = 0;
  planned.hits.clear();
  planned.at_end = {};
  planned.after = planned.before;
  adopt(planned);
}

void Stepper::plan(PlannedStep& planned) {
  adopt(planned);
  planned.step.start = planned.before.motion;
  memory_ = planned.before.memory;
  const RunState& state = planned.before;
  const bool tries_flight = can_fly_ && state.steps >= state.next_flight_step;
  planned.step.flight = tries_flight ? plan_flight(*system_, state.modes, state.scales, state.motion) : nullptr;
  if (planned.step.flight) {
    planned.step.length = planned.step.flight->length;
    conclude(planned, {planned.step.length}, {});
    planned.after.failed_flights = 0;
    return;
  }
  integrator_->take(dynamics_, state.scales, memory_, planned.step);
  if (!system_->halts.empty() || !state.integrals.net_work.empty() || !state.integrals.path.empty()) fill_in(planned);
  StepEnd end = find_step_end(dynamics_, state, planned.step);
  const int coarse_steps = memory_.coarseness.steps;
  if (coarse_steps > 0 && coarse_steps <= most_probed_steps && end.elapsed > 0)
    probe_coarse_step(dynamics_, state.scales, planned.step, end.elapsed);
  const bool is_rough = coarse_steps > 1 && !end.cause;
  conclude(planned, std::move(end), {});
  if (is_rough) planned.at_end.warnings.push_back(coarse_step_warning(*system_));
  if (tries_flight)
    planned.after.next_flight_step = state.steps + (1U << std::min<std::size_t>(planned.after.failed_flights++, 4));
}

void Stepper::interrupt(PlannedStep& planned, double elapsed, const std::function<void(RunState&)>& change) {
  if (elapsed >= planned.elapsed) {
    change(planned.after);
    planned.after.memory.restart(infinity);
    if (!has_only_rods(*system_, planned.after.modes, {})) cross_event(*system_, {}, {}, planned.after, planned.at_end);
    return;
  }
  memory_ = planned.before.memory;
  conclude(planned, {elapsed}, change);
}

// Projection can push a body into something that the step itself stayed clear of. That is an event too.
void Stepper::project(const RunState& state, Motion& motion, StepEnd& end) {
  const std::optional<Motion> unprojected = end.candidates.empty() ? std::nullopt : std::optional(motion);
  if (!remove_drift(dynamics_.islands(), state.scales, motion, scratch_)) {
    place_on_constraints(*system_, state.modes.contacts, state.scales, motion);
  }
  if (!unprojected) return;
  double shift = 0;
  for (std::size_t node = 0; node < motion.size(); ++node)
    shift = std::max(shift, norm(motion.position(node) - unprojected->position(node)));
  if (shift <= 1e-12 * state.scales.length) return;
  ContactRows rows;
  for (const Contact& candidate : end.candidates) {
    measure(*system_, candidate, motion, rows);
    const double touching = ContactTolerance(state.scales, motion, rows).touching;
    if (rows.gap >= -touching || rows.least_room() < -touching) continue;
    measure(*system_, candidate, *unprojected, rows);
    if (rows.gap < -touching) continue;
    end.triggers.push_back({Limit::Gap, candidate});
    end.cause = touched_part(*system_, candidate);
  }
}

// A linkage passes a singular position in a few steps. One that stays in it, as a dead straight rope under a load,
// would need an infinite tension.
void Stepper::count_strain(PlannedStep& planned) {
  const auto is_dependent = [](const Island& island) { return island.rows().has_dependent_rows(); };
  planned.after.strain = std::max(planned.before.strain - 0.25, 0.0);
  if (!system_->solver.projection || system_->constraints.empty() ||
      std::ranges::none_of(dynamics_.islands(), is_dependent))
    return;
  const std::span<const Vec2> accelerations = dynamics_.accelerate(planned.before.motion);
  for (const Island& island : dynamics_.islands()) {
    const auto is_unmet = [&](const ContactPoint& point) {
      return point.contact.shape == ContactShape::Constraint &&
             std::abs(point.normal_motion(accelerations)) > 1e-7 * island.motion_scale();
    };
    if (std::ranges::none_of(island.points, is_unmet)) continue;
    planned.after.strain = planned.before.strain + 1;
    if (planned.after.strain < most_strained_steps) continue;
    const std::vector<PartRef> culprits = parts_in(*system_, island);
    throw RunFailure({FailureKind::Singularity,
                      list_names(*system_, culprits) + (culprits.size() > 1 ? " are" : " is") +
                          " pulled dead straight, so a sideways load needs an infinite tension. Add some length, so "
                          "that there can be a sag.",
                      culprits});
  }
}

void Stepper::count_stall(PlannedStep& planned, const StepEnd& end) const {
  const double no_time =
      std::max(1e-6 * planned.before.memory.first_length, 1e-13 * std::abs(planned.before.motion.time));
  planned.after.stalled_events = end.cause && end.elapsed < no_time ? planned.before.stalled_events + 1 : 0;
  if (!end.cause || planned.after.stalled_events < most_stalled_events) return;
  const std::string advice =
      end.triggers.empty()
          ? " Each side of a switch in its formula pushes back toward the other. For dry friction, use a track."
          : "";
  throw RunFailure(
      {FailureKind::EndlessEvents,
       system_->name_of(*end.cause) + " switches back and forth without end while no time passes." + advice,
       {*end.cause}});
}

void Stepper::conclude(PlannedStep& planned, StepEnd end, const std::function<void(RunState&)>& change) {
  const System& system = *system_;
  const RunState& state = planned.before;
  RunState& next = planned.after;
  planned.elapsed = end.elapsed;
  planned.hits.clear();
  planned.at_end = {};
  next = state;
  ++next.steps;
  next.memory = memory_;
  planned.step.place_all(system, state.modes, end.elapsed, next.motion);
  check_range(system, next.motion);
  check_constraints(system, state.modes, state.motion, next.motion);
  next.scales.note_speeds(next.motion);
  if (const std::span<const Bounce> bounces = planned.step.bounces_before(end.elapsed); !bounces.empty()) {
    next.impacts += bounces.size();
    next.impact_loss += bounces.back().loss_so_far;
  }
  if (!next.integrals.net_work.empty()) add_work(dynamics_, planned.step, state.scales, end.elapsed, next.integrals);
  for (std::size_t body = 0; body < next.integrals.path.size(); ++body) {
    next.integrals.path[body] += path_within(dynamics_, planned.step, end.elapsed, body);
  }
  watch_step(dynamics_, state, planned.step, end.elapsed, next.watches, planned.hits);
  count_strain(planned);

  // Switches are read where their roots were found, before projection can move the motion back across them.
  if (end.cause) choose_switches(system, next.motion, next.modes.switches);
  if (change) change(next);
  const bool contacts_may_change = !has_only_rods(system, state.modes, end);
  if (system.solver.projection || (contacts_may_change && end.cause)) project(state, next.motion, end);
  count_stall(planned, end);
  if (end.cause || change) {
    Observation before(dynamics_, state, planned.step, end.elapsed, next.motion);
    next.memory.restart(end.elapsed);
    place_prescribed(system, next.modes, next.motion);
    if (contacts_may_change) cross_event(system, end.triggers, end.candidates, next, planned.at_end);
    if (std::ranges::any_of(system.halts, [](const Halt& halt) { return halt.gap != nullptr; }))
      dynamics_after_event_.adopt(next.modes, next.motion);
    Observation after(dynamics_after_event_, next, planned.step, 0, next.motion);
    watch_event(before, after, planned.at_end.events, end.elapsed, next.watches, planned.hits);
  } else if (contacts_may_change) {
    ContactList(system, next.scales, next.motion, next.modes.contacts, {}).drop_parted();
  }
  if (planned.hits.size() > 1) std::ranges::stable_sort(planned.hits, {}, &HaltHit::elapsed);
}

Observation Stepper::observe(const PlannedStep& planned, double elapsed, double time) {
  Motion motion;
  planned.step.place_all(*system_, planned.before.modes, elapsed, motion);
  motion.time = time;
  if (system_->solver.projection && elapsed > 0)
    remove_drift(dynamics_.islands(), planned.before.scales, motion, scratch_);
  return {dynamics_, planned.before, planned.step, elapsed, std::move(motion)};
}

}  // namespace fb
