#include "engine/crowd/flights.h"

#include "engine/core/run_failure.h"
#include "engine/crowd/flight_planner.h"

namespace fb {
namespace {

std::optional<Landing> landing_from(const System& system, const Crowd& crowd, const RunState& before) {
  try {
    return FlightPlanner(system, crowd, before).run();
  } catch (const RunFailure&) {
    return std::nullopt;  // The general steps will say why.
  }
}

}  // namespace

Flights::Flights(const System& system, QuickPaths quick_paths)
    : system_(system), crowd_(quick_paths == QuickPaths::On ? Crowd::of(system) : std::nullopt) {}

// With few knots to tie, trying costs less than a step. Otherwise only events give a reason to.
bool Flights::plan(Stepper& stepper, PlannedStep& planned) {
  if (!crowd_) return false;
  StepMemory& memory = planned.before.memory;
  const bool has_reason = std::exchange(memory.follows_an_event, false) ||
                          8 * (crowd_->never_plain + planned.before.modes.contacts.size()) < crowd_->free_bodies;
  std::optional<Landing> landing;
  if (has_reason && memory.steps_until_flight > 0) {
    --memory.steps_until_flight;
  } else if (has_reason) {
    constexpr unsigned longest_wait = 6;  // as a power of two
    landing = landing_from(system_, *crowd_, planned.before);
    memory.failed_flights = landing && landing->has_paid ? 0 : std::min(memory.failed_flights + 1, longest_wait);
    memory.steps_until_flight = (1U << memory.failed_flights) / 2;
  }
  if (!landing) {
    memory.paces.clear();
    return false;
  }
  earlier_ = planned.step.flight;
  stepper.fly(planned, std::move(landing->flight));
  planned.passages = std::move(landing->passages);
  RunState& after = planned.after;
  for (std::size_t node = 0; node < after.scales.size(); ++node)
    after.scales[node].include(landing->state.scales[node]);
  after.corner_loss = landing->state.corner_loss;
  after.is_known_indeterminate = landing->state.is_known_indeterminate;
  after.strain = after.memory.crawling_steps = 0;
  carry_counts(landing->state, after);
  after.memory.paces = std::move(landing->state.memory.paces);
  return true;
}

std::shared_ptr<const Flight> Flights::from(const RunState& before) const {
  const std::optional<Crowd> crowd = crowd_ ? crowd_ : Crowd::of(system_);
  return crowd ? landing_from(system_, *crowd, before).value_or(Landing{}).flight : nullptr;
}

}  // namespace fb
