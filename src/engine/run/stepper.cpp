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
  const auto is_rod = [](const Contact& contact) { return contact.shape == ContactShape::Tether && contact.two_sided; };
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

void Stepper::stand_still(Leg& leg) {
  leg.step = {leg.onset.motion};
  leg.elapsed = 0;
  leg.hits.clear();
  leg.at_end = {};
  leg.next = leg.onset;
  adopt(leg);
}

void Stepper::plan(Leg& leg) {
  adopt(leg);
  leg.step.start = leg.onset.motion;
  memory_ = leg.onset.memory;
  const Onset& onset = leg.onset;
  const bool tries_flight = can_fly_ && onset.steps >= onset.next_flight_step;
  leg.step.flight = tries_flight ? plan_flight(*system_, onset.modes, onset.scales, onset.motion) : nullptr;
  if (leg.step.flight) {
    leg.step.length = leg.step.flight->length;
    conclude(leg, {leg.step.length}, {});
    leg.next.failed_flights = 0;
    return;
  }
  integrator_->take(dynamics_, onset.scales, memory_, leg.step);
  if (!system_->halts.empty() || !onset.integrals.net_work.empty() || !onset.integrals.path.empty()) fill_in(leg);
  StepEnd end = find_step_end(dynamics_, onset, leg.step);
  const int coarse_steps = memory_.coarseness.steps;
  if (coarse_steps > 0 && coarse_steps <= most_probed_steps && end.elapsed > 0)
    probe_coarse_step(dynamics_, onset.scales, leg.step, end.elapsed);
  const bool is_rough = coarse_steps > 1 && !end.cause;
  conclude(leg, std::move(end), {});
  if (is_rough) leg.at_end.warnings.push_back(coarse_step_warning(*system_));
  if (tries_flight)
    leg.next.next_flight_step = onset.steps + (1U << std::min<std::size_t>(leg.next.failed_flights++, 4));
}

void Stepper::interrupt(Leg& leg, double elapsed, const std::function<void(Onset&)>& change) {
  if (elapsed >= leg.elapsed) {
    change(leg.next);
    leg.next.memory.restart(infinity);
    if (!has_only_rods(*system_, leg.next.modes, {})) cross_event(*system_, {}, {}, leg.next, leg.at_end);
    return;
  }
  memory_ = leg.onset.memory;
  conclude(leg, {elapsed}, change);
}

// Projection can push a body into something that the step itself stayed clear of. That is an event too.
void Stepper::project(const Onset& onset, Motion& motion, StepEnd& end) {
  const std::optional<Motion> unprojected = end.candidates.empty() ? std::nullopt : std::optional(motion);
  if (!remove_drift(dynamics_.islands(), onset.scales, motion, scratch_)) {
    place_on_constraints(*system_, onset.modes.contacts, onset.scales, motion);
  }
  if (!unprojected) return;
  double shift = 0;
  for (std::size_t node = 0; node < motion.size(); ++node)
    shift = std::max(shift, norm(motion.position(node) - unprojected->position(node)));
  if (shift <= 1e-12 * onset.scales.length) return;
  ContactFrame frame;
  for (const Contact& candidate : end.candidates) {
    measure(*system_, candidate, motion, frame);
    const double touching = ContactTolerance(onset.scales, motion, frame).touching;
    if (frame.gap >= -touching || frame.least_room() < -touching) continue;
    measure(*system_, candidate, *unprojected, frame);
    if (frame.gap < -touching) continue;
    end.triggers.push_back({Limit::Gap, candidate});
    end.cause = touched_part(*system_, candidate);
  }
}

// A linkage passes a singular position in a few steps. One that stays in it, as a dead straight rope under a load,
// would need an infinite tension.
void Stepper::count_strain(Leg& leg) {
  const auto is_dependent = [](const Island& island) { return island.rows().has_dependent_rows(); };
  leg.next.strain = std::max(leg.onset.strain - 0.25, 0.0);
  if (!system_->solver.projection || system_->tethers.empty() ||
      std::ranges::none_of(dynamics_.islands(), is_dependent))
    return;
  const std::span<const Vec2> accelerations = dynamics_.accelerate(leg.onset.motion);
  for (const Island& island : dynamics_.islands()) {
    const auto is_unmet = [&](const Touch& touch) {
      return touch.contact.shape == ContactShape::Tether &&
             std::abs(touch.normal_motion(accelerations)) > 1e-7 * island.motion_scale();
    };
    if (std::ranges::none_of(island.touches, is_unmet)) continue;
    leg.next.strain = leg.onset.strain + 1;
    if (leg.next.strain < most_strained_steps) continue;
    const std::vector<PartRef> culprits = parts_in(*system_, island);
    throw RunFailure({FailureKind::Singularity,
                      list_names(*system_, culprits) + (culprits.size() > 1 ? " are" : " is") +
                          " pulled dead straight, so a sideways load needs an infinite tension. Add some length, so "
                          "that there can be a sag.",
                      culprits});
  }
}

void Stepper::count_stall(Leg& leg, const StepEnd& end) const {
  const double no_time = std::max(1e-6 * leg.onset.memory.first_length, 1e-13 * std::abs(leg.onset.motion.time));
  leg.next.stalled_events = end.cause && end.elapsed < no_time ? leg.onset.stalled_events + 1 : 0;
  if (!end.cause || leg.next.stalled_events < most_stalled_events) return;
  const std::string advice =
      end.triggers.empty()
          ? " Each side of a switch in its formula pushes back toward the other. For dry friction, use a track."
          : "";
  throw RunFailure(
      {FailureKind::EndlessEvents,
       system_->name_of(*end.cause) + " switches back and forth without end while no time passes." + advice,
       {*end.cause}});
}

void Stepper::conclude(Leg& leg, StepEnd end, const std::function<void(Onset&)>& change) {
  const System& system = *system_;
  const Onset& onset = leg.onset;
  Onset& next = leg.next;
  leg.elapsed = end.elapsed;
  leg.hits.clear();
  leg.at_end = {};
  next = onset;
  ++next.steps;
  next.memory = memory_;
  leg.step.place_all(system, onset.modes, end.elapsed, next.motion);
  check_range(system, next.motion);
  check_pulleys(system, onset.modes, onset.motion, next.motion);
  next.scales.note_speeds(next.motion);
  if (const std::span<const Bounce> bounces = leg.step.bounces_before(end.elapsed); !bounces.empty()) {
    next.impacts += bounces.size();
    next.impact_loss += bounces.back().loss_so_far;
  }
  if (!next.integrals.net_work.empty()) add_work(dynamics_, leg.step, onset.scales, end.elapsed, next.integrals);
  for (std::size_t body = 0; body < next.integrals.path.size(); ++body) {
    next.integrals.path[body] += path_within(dynamics_, leg.step, end.elapsed, body);
  }
  watch_step(dynamics_, onset, leg.step, end.elapsed, next.watches, leg.hits);
  count_strain(leg);

  // Switches are read where their roots were found, before projection can move the motion back across them.
  if (end.cause) choose_switches(system, next.motion, next.modes.switches);
  if (change) change(next);
  const bool contacts_may_change = !has_only_rods(system, onset.modes, end);
  if (system.solver.projection || (contacts_may_change && end.cause)) project(onset, next.motion, end);
  count_stall(leg, end);
  if (end.cause || change) {
    Observation before(dynamics_, onset, leg.step, end.elapsed, next.motion);
    next.memory.restart(end.elapsed);
    place_prescribed(system, next.modes, next.motion);
    if (contacts_may_change) cross_event(system, end.triggers, end.candidates, next, leg.at_end);
    if (std::ranges::any_of(system.halts, [](const Halt& halt) { return halt.gap != nullptr; }))
      dynamics_after_event_.adopt(next.modes, next.motion);
    Observation after(dynamics_after_event_, next, leg.step, 0, next.motion);
    watch_event(before, after, leg.at_end.events, end.elapsed, next.watches, leg.hits);
  } else if (contacts_may_change) {
    ContactList(system, next.scales, next.motion, next.modes.contacts, {}).drop_parted();
  }
  if (leg.hits.size() > 1) std::ranges::stable_sort(leg.hits, {}, &HaltHit::elapsed);
}

Observation Stepper::observe(const Leg& leg, double elapsed, double time) {
  Motion motion;
  leg.step.place_all(*system_, leg.onset.modes, elapsed, motion);
  motion.time = time;
  if (system_->solver.projection && elapsed > 0) remove_drift(dynamics_.islands(), leg.onset.scales, motion, scratch_);
  return {dynamics_, leg.onset, leg.step, elapsed, std::move(motion)};
}

}  // namespace fb
