#include "engine/run/simulation.h"

#include <algorithm>
#include <deque>

#include "engine/core/pause_point.h"
#include "engine/core/run_failure.h"
#include "engine/crowd/flights.h"
#include "engine/dynamics/impulses.h"
#include "engine/dynamics/projection.h"
#include "engine/events/start.h"
#include "engine/events/track_warnings.h"
#include "engine/integrators/flight.h"
#include "engine/observe/reading.h"
#include "engine/stepping/stepper.h"
#include "numerics/tolerances.h"

namespace fb {

struct State {
  PlannedStep planned;
  double elapsed = 0;  ///< into the planned
  double time = 0;
  std::size_t hits_passed = 0;
  std::size_t bounces_passed = 0;
  /// In a checkpoint, in place of the step's flight. That is large, and can be worked out again.
  std::optional<std::weak_ptr<const Flight>> flight;
  std::optional<std::size_t> halt;
  std::optional<Failure> failure;
  std::vector<std::string> warnings;
  std::vector<std::size_t> passed_tracks;  ///< that a body has gone through from behind
};

class Simulation::Engine {
 public:
  Engine(std::shared_ptr<const System> compiled, const Tallies& tallies, QuickPaths quick_paths)
      : system(std::move(compiled)), stepper_(*system, quick_paths), flights_(*system, quick_paths) {
    state.planned.before = unsolved_start(*system, tallies);
    std::vector<std::string> at_the_start;
    try {
      RunState solved = state.planned.before;
      solve_start(*system, solved, at_the_start);
      if (!std::ranges::all_of(solved.motion.phase, [](Vec2 value) { return is_finite(value); })) {
        at_the_start.clear();
        throw RunFailure(
            {FailureKind::NotFinite, "The sizes or speeds at the start are too large for numbers to hold.", {}});
      }
      state.planned.before = std::move(solved);
    } catch (const RunFailure& error) {
      state.failure = error.failure();
    }
    for (const std::string& warning : at_the_start) warn(warning);
    stepper_.begin(state.planned);
    state.time = state.planned.before.motion.time;
  }

  Progress advance(double until, std::size_t step_budget) {
    if (state.failure) return Progress::Failed;
    if (until <= state.time) return Progress::Reached;
    seen_.reset();
    state.halt.reset();
    const Progress progress = pass_steps(until, step_budget);
    stepper_.fill_in(state.planned);
    return progress;
  }

  Observation& seen() {
    if (!seen_) seen_.emplace(stepper_.observe(state.planned, state.elapsed, state.time));
    return *seen_;
  }

  void restore(const State& saved) {
    seen_.reset();
    events.clear();
    const std::shared_ptr<const Flight> flight = saved.flight ? saved.flight->lock() : nullptr;
    state = saved;
    if (std::exchange(state.flight, std::nullopt))
      state.planned.step.flight = flight ? flight : flights_.from(state.planned.before);
    stepper_.adopt(state.planned);
  }

  void give_input(const std::function<void(RunState&)>& change) {
    if (state.failure) return;
    seen_.reset();
    try {
      stepper_.interrupt(state.planned, state.elapsed, change);
      state.hits_passed = state.planned.hits.size();
    } catch (const RunFailure& error) {
      state.failure = error.failure();
    }
  }

  std::shared_ptr<const System> system;
  State state;
  std::deque<Event> events;

 private:
  Progress pass_steps(double until, std::size_t step_budget) {
    PlannedStep& planned = state.planned;
    for (;; step_budget -= std::min(step_budget, planned.step.flight ? planned.step.flight->effort : 1)) {
      const double start = planned.before.motion.time;
      if (state.hits_passed < planned.hits.size() && start + planned.hits[state.hits_passed].elapsed <= until) {
        stop_at_halt();
        return Progress::Halted;
      }
      if (until <= start + planned.elapsed) {
        state.elapsed = std::min(until - start, planned.elapsed);
        state.time = until;
        log_inside_step(state.elapsed);
        return Progress::Reached;
      }
      if (step_budget == 0) return Progress::OutOfSteps;
      if (!begin_next_step()) return Progress::Failed;
    }
  }

  void stand_at_start() {
    stepper_.stand_still(state.planned);
    state.time = state.planned.before.motion.time;
  }

  void log(const Event& event) {
    constexpr std::size_t most_kept = 100'000;
    if (events.size() == most_kept) events.pop_front();
    events.push_back(event);
  }

  void warn(const std::string& warning) {
    if (std::ranges::count(state.warnings, warning) == 0) state.warnings.push_back(warning);
  }

  void log_inside_step(double elapsed) {
    for (const Passage& passage : state.planned.passages) {
      if (passage.elapsed > elapsed || std::ranges::count(state.passed_tracks, passage.track) > 0) continue;
      state.passed_tracks.push_back(passage.track);
      warn(passage_warning(*system, {body_ref(passage.body)}, passage.track));
    }
    if (const Flight* flight = state.planned.step.flight.get()) {
      for (const auto& [when, warning] : flight->warnings) {
        if (when < elapsed) warn(warning);
      }
    }
    const std::span<const Bounce> bounces = state.planned.step.bounces_before(elapsed);
    while (state.bounces_passed < bounces.size()) log(bounces[state.bounces_passed++].event);
  }

  // Of halts that fire at one instant, the first is the one reported.
  void stop_at_halt() {
    const std::vector<HaltHit>& hits = state.planned.hits;
    const HaltHit hit = hits[state.hits_passed];
    while (state.hits_passed < hits.size() && hits[state.hits_passed].elapsed == hit.elapsed) ++state.hits_passed;
    state.elapsed = hit.elapsed;
    state.time = state.planned.before.motion.time + hit.elapsed;
    state.halt = hit.halt;
    log_inside_step(hit.elapsed);
    log({EventKind::Halt, state.time, {Section::Halts, hit.halt}});
  }

  bool begin_next_step() {
    PlannedStep& planned = state.planned;
    log_inside_step(planned.elapsed);
    for (const Event& event : planned.at_end.events) log(event);
    for (const std::string& warning : planned.at_end.warnings) warn(warning);
    planned.move_on();
    state.elapsed = 0;
    pause_point(Pause::MustGoOn);
    state.time = planned.before.motion.time;
    state.hits_passed = state.bounces_passed = 0;
    try {
      const Recycler::Shift shift(recycler_);
      if (!flights_.plan(stepper_, planned)) stepper_.plan(planned);
      return true;
    } catch (const RunFailure& error) {
      state.failure = error.failure();
    } catch (const InputError& error) {
      state.failure = {FailureKind::NotFinite, error.cause()};
    }
    stand_at_start();
    return false;
  }

  Recycler recycler_;
  Stepper stepper_;
  Flights flights_;
  std::optional<Observation> seen_;
};

Simulation::Simulation(std::shared_ptr<const System> system, const Tallies& tallies, QuickPaths quick_paths)
    : engine_(std::make_unique<Engine>(std::move(system), tallies, quick_paths)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Progress Simulation::advance(double until, std::size_t step_budget) { return engine_->advance(until, step_budget); }

const System& Simulation::system() const { return *engine_->system; }
double Simulation::time() const { return engine_->state.time; }
double Simulation::value(const Quantity& quantity) const { return quantity.value(engine_->seen()) + 0.0; }
std::string Simulation::why_undefined(const Quantity& quantity) const {
  return quantity.why_undefined(engine_->seen());
}
Snapshot Simulation::snapshot(WorkDone work_done) const { return engine_->seen().snapshot(work_done); }
std::span<const Vec2> Simulation::phase() const {
  return std::span(engine_->seen().motion().phase).first(2 * system().body_count());
}
std::size_t Simulation::steps_taken() const { return engine_->state.planned.after.steps; }
std::optional<std::size_t> Simulation::halt() const { return engine_->state.halt; }
const std::optional<Failure>& Simulation::failure() const { return engine_->state.failure; }

std::vector<std::string> Simulation::warnings() const {
  std::vector<std::string> warnings = engine_->state.warnings;
  const std::vector<HaltWatch>& watches = engine_->state.planned.after.watches;
  for (std::size_t halt = 0; halt < watches.size(); ++halt) {
    if (watches[halt].has_had_value.value_or(true)) continue;
    warnings.push_back("The condition " + system().world.halts[halt].get(halt_key::when) +
                       " has had no value so far, so it could not stop the run.");
  }
  for (const auto& [name, gathered] : engine_->state.planned.before.readings) {
    if (Reading(system(), name).has_missed_an_impact(engine_->seen()))
      warnings.push_back(name +
                         " leaves out impacts, which take no time. An impulse, such as A.net.impulse, has them.");
  }
  return warnings;
}

std::vector<Event> Simulation::take_events() {
  const std::deque<Event> taken = std::exchange(engine_->events, {});
  return {taken.begin(), taken.end()};
}

Checkpoint Simulation::checkpoint() const {
  const auto saved = std::make_shared<State>(engine_->state);
  if (saved->planned.step.flight) saved->flight = std::exchange(saved->planned.step.flight, nullptr);
  return saved;
}
void Simulation::restore(const Checkpoint& checkpoint) { engine_->restore(*checkpoint); }

void Simulation::steer(std::size_t body, Vec2 push) {
  engine_->give_input([&](RunState& now) {
    now.modes.steering.resize(system().body_count());
    now.modes.steering.at(body) = push;
  });
}

void Simulation::retune(std::size_t force, double frequency) {
  engine_->give_input([&](RunState& now) {
    const AppliedForce& applied = (now.system ? *now.system : system()).forces.at(force);
    applied.law->choose_switches(now.motion, applied.switches.of(now.modes.switches));
    applied.law->retune(now.motion.time, frequency, applied.switches.of(now.modes.switches));
  });
}

// Pushing the body along each axis shows which velocities it can have; it is then pushed just hard enough.
std::vector<Vec2> Simulation::velocities_with(std::size_t body, Vec2 wanted) const {
  const System& compiled = engine_->seen().system();
  std::vector<Contact> restraints = engine_->state.planned.before.modes.contacts;
  std::erase_if(restraints, [](const Contact& contact) {
    return !contact.law.two_sided && (contact.kind != ContactKind::Constraint || contact.load == 0);
  });
  for (Contact& contact : restraints) contact.mode.friction = FrictionMode::Smooth;
  const Motion& now = engine_->seen().motion();
  const auto pushed = [&](Vec2 push) {
    Motion motion = now;
    if (compiled.is_free(body)) motion.velocity(body) += push;
    match_velocities(compiled, restraints, motion);
    return motion;
  };
  const double size = std::max(norm(wanted), norm(now.velocity(body)));
  const Vec2 unpushed = pushed({}).velocity(body);
  const Vec2 miss = wanted - unpushed;
  Vec2 push;
  if (size > 0) {
    const Vec2 by_x = (pushed({size, 0}).velocity(body) - unpushed) / size;
    const Vec2 by_y = (pushed({0, size}).velocity(body) - unpushed) / size;
    const double trace = by_x.x + by_y.y;
    const double determinant = cross(by_x, by_y);
    if (determinant > tolerance::immovable * trace * trace && trace > tolerance::immovable) {
      push = Vec2{cross(miss, by_y), cross(by_x, miss)} / determinant;
    } else if (trace > tolerance::immovable) {
      push = miss / trace;
    }
  }
  std::vector<Vec2> velocities = velocities_of(pushed(push));
  velocities.resize(compiled.body_count());
  return velocities;
}

}  // namespace fb
