#include "engine/stepping/stepper.h"

#include <algorithm>

#include "engine/collision/contact_list.h"
#include "engine/collision/pushed_into.h"
#include "engine/core/run_failure.h"
#include "engine/dynamics/mode_choice.h"
#include "engine/dynamics/placement.h"
#include "engine/events/actions.h"
#include "engine/events/dead_ends.h"
#include "engine/events/domain_end.h"
#include "engine/events/grace.h"
#include "engine/events/outflanking.h"
#include "engine/events/track_warnings.h"
#include "engine/integrators/flight.h"
#include "engine/observe/link_angles.h"

namespace fb {
namespace {

// With nothing but two-sided constraints, and no path that may jump, no contact can change its mode.
bool contacts_may_change(const System& system, const Modes& modes, const StepEnd& end) {
  const auto is_fixed = [](const Contact& contact) {
    return contact.kind == ContactKind::Constraint && contact.law.two_sided;
  };
  const bool path_may_jump = std::ranges::any_of(
      system.prescribed, [&](std::size_t node) { return system.nodes[node].path_switches.count > 0; });
  return !end.candidates.empty() || path_may_jump || !std::ranges::all_of(modes.contacts, is_fixed);
}

// An impact in a pile depends on the loads at that instant, not on those at whatever event came last.
void read_loads(Dynamics& dynamics, const StepEnd& end, RunState& state) {
  std::vector<Contact>& contacts = state.modes.contacts;
  const auto is_piled = [](const Contact& contact) { return contact.mode.closed && contact.joins_bodies(); };
  if (std::ranges::count(end.triggers, Limit::Gap, &Trigger::limit) == 0 || std::ranges::none_of(contacts, is_piled))
    return;
  dynamics.accelerate(state.motion);
  for (const Island& island : dynamics.islands()) {
    for (const ContactPoint& point : island.points) {
      const Contact& earlier = dynamics.modes().contacts[point.index];
      std::ranges::lower_bound(contacts, earlier.identity(), {}, &Contact::identity)->load = load_of(island, point);
    }
  }
}

}  // namespace

Stepper::Stepper(const System& system, QuickPaths quick_paths)
    : first_system_(&system),
      quick_paths_(quick_paths),
      system_(&system),
      detail_(system),
      dynamics_(system, quick_paths),
      dynamics_after_event_(system, quick_paths) {}

void Stepper::adopt(const PlannedStep& planned) {
  if (planned.before.system != altered_) {
    system_ = &system_of(planned.before);
    clear_away();
    detail_ = StepDetail(*system_);
    dynamics_after_event_ = Dynamics(*system_, quick_paths_);
    altered_ = planned.before.system;
  }
  dynamics_.adopt(planned.before.modes, planned.before.motion);
}

void Stepper::clear_away() {
  integrator_.reset();
  dynamics_ = Dynamics(*system_, quick_paths_);
}

void Stepper::cut_short(PlannedStep& planned, double elapsed) {
  adopt(planned);
  conclude(planned, {.elapsed = elapsed, .candidates = std::move(candidates_)}, {});
}

void Stepper::begin(PlannedStep& planned) {
  stand_still(planned);
  Observation start(dynamics_, planned.before, planned.step, 0, planned.before.motion);
  readings_.begin(start, planned.before);
  planned.after.readings = planned.before.readings;
}

void Stepper::stand_still(PlannedStep& planned) {
  planned.step = {planned.before.motion};
  planned.elapsed = 0;
  planned.hits.clear();
  planned.passages.clear();
  planned.at_end = {};
  planned.after = planned.before;
  planned.after_is_before = false;
  planned.ends_in_an_event = false;
  adopt(planned);
}

void Stepper::plan(PlannedStep& planned) {
  const RunState& before = planned.before;
  Step& step = planned.step;
  if (before.failure) throw RunFailure(*before.failure);
  adopt(planned);
  if (!integrator_) integrator_ = make_integrator(*system_);
  step.start = before.motion;
  step.flight = nullptr;
  std::optional<PartRef> missed;
  try {
    missed = detail_.take(*integrator_, dynamics_, before.scales, before.memory, memory_, step);
  } catch (const RunFailure& error) {
    if (get_past(planned, error.failure())) return;
    throw;
  }
  memory_.has_coasted = false;
  if (!system_->halts.empty() || !system_->actions.empty() || before.integrals.any() || !before.readings.empty())
    fill_in(planned);
  const double watchable = watchable_time(dynamics_, before, step);
  StepEnd end = find_step_end(dynamics_, before, step, watchable);
  probe_coarse_step(dynamics_, before.scales, memory_.coarseness, step, end.elapsed);
  const bool is_rough = most_coarse_steps(memory_.coarseness) > 1 && !end.cause;
  conclude(planned, std::move(end), {});
  // Lest a run with no end time watch for ever, that much watching counts as steps.
  if (watchable < step.length) planned.after.steps += cap::stretches_in_a_step;
  if (is_rough) planned.at_end.warnings.push_back(coarse_step_warning(*system_));
  if (!system_->actions.empty() && before.motion.time == first_system_->start.time && planned.elapsed > 0) {
    Observation start(dynamics_, before, step, 0, before.motion);
    warn_of_actions_passed_over(start, planned.after.action_watches, planned.at_end.warnings);
  }
  if (missed) planned.at_end.warnings.push_back(missed_detail_warning(*system_, *missed));
}

void Stepper::fly(PlannedStep& planned, std::shared_ptr<const Flight> flight) {
  adopt(planned);
  planned.step = {planned.before.motion, flight->length};
  planned.step.flight = std::move(flight);
  memory_ = planned.before.memory;
  memory_.restart(infinity, infinity);
  const double watchable = watchable_time(dynamics_, planned.before, planned.step);
  conclude(planned, {watchable}, {});
  if (watchable < planned.step.length) planned.after.steps += cap::stretches_in_a_step;
}

bool Stepper::get_past(PlannedStep& planned, const Failure& failure) {
  std::optional<StepEnd> end;
  if (const std::optional<Trigger> jam = jam_at_a_pole(dynamics_, planned.before)) {
    planned.step = {planned.before.motion};
    end = {0, touched_part(*system_, jam->contact), {*jam}};
  } else if (failure.kind == FailureKind::NotFinite) {
    end = coast_to_end_of_domain(dynamics_, planned.before, planned.step);
    memory_ = planned.before.memory;
    memory_.has_coasted = true;
  }
  if (end) conclude(planned, std::move(*end), {});
  return end.has_value();
}

void Stepper::interrupt(PlannedStep& planned, double elapsed, const Input& input) {
  if (elapsed >= planned.elapsed) {
    input(planned.after);
    planned.after.memory.restart(infinity, planned.step.length);
    if (contacts_may_change(system_of(planned.after), planned.after.modes, {}))
      cross_event(system_of(planned.after), {}, {}, planned.after, planned.at_end);
    return;
  }
  memory_ = planned.before.memory;
  conclude(planned, {elapsed}, input);
}

void Stepper::conclude(PlannedStep& planned, StepEnd end, const Input& input) {
  RunState& after = planned.after;
  const std::vector<std::size_t> due = advance(planned, end);
  report_step(planned);
  if (!input) planned.passages = std::move(end.passages);
  // Switches are read where their roots were found, before projection can move the motion back across them.
  if (end.cause) choose_switches(*system_, after.motion, after.modes.switches);
  if (input) input(after);
  if (!planned.step.flight) project(planned, end);
  planned.ends_in_an_event = end.cause || input;
  check_stall(*system_, end, planned.before, after);
  if (planned.ends_in_an_event) {
    Observation seen_before(dynamics_, planned.before, planned.step, planned.elapsed, after.motion);
    read_loads(dynamics_, end, after);
    handle_event(planned, end);
    if (!system_->actions.empty()) fire_actions(seen_before, due, after, planned.at_end);
    report_event(planned, seen_before);
  } else if (after.modes.contacts.size() > system_->constraint_row_count()) {
    ContactList(*system_, after.scales, after.motion, after.modes.contacts, {}).drop_parted();
  }
  update_graces(*system_, end, planned.before, after);
  candidates_ = std::move(end.candidates);
  if (planned.hits.size() > 1) std::ranges::stable_sort(planned.hits, {}, &HaltHit::elapsed);
}

// The first condition of an action that comes true ends the step, as an event does. Returns the actions that are due
// there.
std::vector<std::size_t> Stepper::advance(PlannedStep& planned, StepEnd& end) {
  const RunState& before = planned.before;
  RunState& after = planned.after;
  DueActions due = watch_actions(dynamics_, before, planned.step, end.elapsed);
  if (!due.actions.empty() && (due.elapsed < end.elapsed || !end.cause))
    end.cut_short(due.elapsed, {Section::Actions, due.actions.front()});
  const double elapsed = end.elapsed;
  planned.elapsed = elapsed;
  planned.hits.clear();
  planned.at_end = {};
  for (const std::size_t action : due.slipped_past)
    planned.at_end.warnings.push_back(lost_bounce_warning(*system_, action));
  if (!std::exchange(planned.after_is_before, false)) after = before;
  ++after.steps;
  after.memory = memory_;
  after.action_watches = std::move(due.watches);
  planned.step.place_all(*system_, before.modes, elapsed, after.motion);
  for (const AppliedConstraint& constraint : system_->constraints) constraint.law->remember(after.motion);
  check_range(*system_, after.motion);
  if (const Flight* flight = planned.step.flight.get()) {
    if (elapsed > 0) after.modes = flight->modes_at(*system_, before.modes, elapsed);
  } else {
    check_constraints(*system_, before.modes, before.motion, after.motion);
    check_strain(dynamics_, before, after);
  }
  note_motion(*system_, after.motion, after.scales);
  drop_outflanked(*system_, before, planned.step, elapsed, after);
  return std::move(due.actions);
}

void Stepper::report_step(PlannedStep& planned) {
  const Step& step = planned.step;
  RunState& after = planned.after;
  if (step.flight) {
    after.impacts += step.flight->toll_before(planned.elapsed).impacts;
    after.impact_loss += step.flight->toll_before(planned.elapsed).loss;
  }
  add_force_integrals(dynamics_, step, planned.before.scales, planned.elapsed, after.integrals);
  for (std::size_t body = 0; body < after.integrals.path.size(); ++body)
    after.integrals.path[body] += path_within(dynamics_, step, planned.elapsed, body);
  for (std::size_t chord = 0; chord < after.integrals.link_angles.size(); ++chord) {
    double& angle = after.integrals.link_angles[chord];
    angle = angle_within(dynamics_, step, planned.elapsed, system_->chords[chord], angle, after.motion);
  }
  watch_step(dynamics_, planned.before, step, planned.elapsed, after.watches, planned.hits);
  if (!after.readings.empty())
    readings_.follow({dynamics_, planned.before, step, planned.elapsed, after.motion}, planned.hits, after);
}

// What projection pushes a body into is an event too.
void Stepper::project(PlannedStep& planned, StepEnd& end) {
  const Modes& modes = planned.before.modes;
  const Scales& scales = planned.after.scales;
  Motion& motion = planned.after.motion;
  if (!system_->solver.projection && !(end.cause && contacts_may_change(*system_, modes, end))) return;
  const std::optional<Motion> unprojected = end.candidates.empty() ? std::nullopt : std::optional(motion);
  if (!dynamics_.remove_drift(scales, motion))
    place_on_constraints(*system_, modes.contacts, scales, Placing::IfAmiss, motion);
  if (!unprojected) return;
  for (const Contact& candidate : pushed_into(*system_, scales, end.candidates, *unprojected, motion)) {
    end.triggers.push_back({Limit::Gap, candidate});
    end.cause = touched_part(*system_, candidate);
  }
}

void Stepper::handle_event(PlannedStep& planned, const StepEnd& end) const {
  RunState& after = planned.after;
  after.memory.restart(end.elapsed, planned.step.length);
  place_prescribed(*system_, after.modes, after.motion);
  if (contacts_may_change(*system_, after.modes, end))
    cross_event(*system_, end.triggers, end.candidates, after, planned.at_end);
}

void Stepper::report_event(PlannedStep& planned, Observation& seen_before) {
  RunState& after = planned.after;
  const System& system = system_of(after);
  const Motion& just_before = seen_before.motion();
  warn_of_jumping_paths(system, just_before, after, planned.at_end.warnings);
  for (std::size_t body = 0; body < after.integrals.net_impulse.size(); ++body)
    after.integrals.net_impulse[body] +=
        system.nodes[body].mass_at(after.motion.time) * (after.motion.velocity(body) - just_before.velocity(body));
  if (system.halts.empty() && after.readings.empty()) return;
  std::optional<Dynamics> altered;
  Dynamics& dynamics = &system == system_ ? dynamics_after_event_ : altered.emplace(system, quick_paths_);
  if (!after.readings.empty() ||
      std::ranges::any_of(system.halts, [](const Halt& halt) { return halt.gap != nullptr; }))
    dynamics.adopt(after.modes, after.motion);
  Observation seen_after(dynamics, after, planned.step, 0, after.motion);
  watch_event(seen_before, seen_after, planned.at_end.events, planned.elapsed, after.watches, planned.hits);
  readings_.cross(seen_before, seen_after, planned.hits, planned.at_end.events, after);
}

Observation Stepper::observe(const PlannedStep& planned, double elapsed, double time) {
  Motion motion;
  planned.step.place_all(*system_, planned.before.modes, elapsed, motion);
  motion.time = time;
  Observation seen(dynamics_, planned.before, planned.step, elapsed, std::move(motion));
  if (system_->solver.projection && elapsed > 0) seen.remove_drift();
  seen.look_ahead_to(planned.after);
  return seen;
}

}  // namespace fb
