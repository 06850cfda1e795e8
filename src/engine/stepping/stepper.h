#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/events/event_search.h"
#include "engine/events/halts.h"
#include "engine/events/transition.h"
#include "engine/integrators/step_detail.h"
#include "engine/stepping/reading_log.h"

namespace fb {

/// One step, worked out ahead of the run's clock: from the state where it begins to that where the next does.
struct PlannedStep {
  RunState before;
  Step step;
  double elapsed = 0;         ///< how much of the step is used
  std::vector<HaltHit> hits;  ///< in order
  std::vector<Passage> passages;
  EventReport at_end;
  bool ends_in_an_event = false;
  RunState after;
  bool after_is_before = false;  ///< but for its memory, which spares the next step a copy

  /// Makes the end of this step the start of the next.
  void move_on() {
    before = after;
    after_is_before = true;
  }
};

/// Works out steps. It keeps nothing between them that changes a result.
class Stepper {
 public:
  /// What a user does to a run while it goes on.
  using Input = std::function<void(RunState&)>;

  Stepper(const System& system, QuickPaths quick_paths);

  /// Makes `planned` a step of no length at the start of a run, and starts its readings.
  void begin(PlannedStep& planned);
  /// Makes `planned` a step of no length.
  void stand_still(PlannedStep& planned);
  /// Fills in `planned` from its `before`. Throws RunFailure.
  void plan(PlannedStep& planned);
  /// The same, with a flight that has been worked out from there as its step.
  void fly(PlannedStep& planned, std::shared_ptr<const Flight> flight);
  /// Ends the step early, with no event. Throws RunFailure.
  void cut_short(PlannedStep& planned, double elapsed);
  /// Must come between planning a step and looking inside it, or copying it.
  void fill_in(PlannedStep& planned) {
    if (integrator_) integrator_->fill_in(dynamics_, planned.step);
  }
  /// Ends the step early, where `input` alters the modes. Throws RunFailure.
  void interrupt(PlannedStep& planned, double elapsed, const Input& input);
  /// Must come before observing a step that this stepper has not just planned.
  void adopt(const PlannedStep& planned);

  /// After `fill_in`: gives back the memory that it works in, for other steppers to use while it is in the cache.
  void clear_away();

  /// What a user is shown: unlike a step's polynomial, it lies on the constraints.
  Observation observe(const PlannedStep& planned, double elapsed, double time);

 private:
  /// Where no step can be taken. False if the run cannot go on.
  bool get_past(PlannedStep& planned, const Failure& failure);
  void conclude(PlannedStep& planned, StepEnd end, const Input& input);
  // Its stages. Those that handle change the motion or the modes; those that report only read them.
  std::vector<std::size_t> advance(PlannedStep& planned, StepEnd& end);
  void report_step(PlannedStep& planned);
  void project(PlannedStep& planned, StepEnd& end);
  void handle_event(PlannedStep& planned, const StepEnd& end) const;
  void report_event(PlannedStep& planned, Observation& seen_before);

  [[nodiscard]] const System& system_of(const RunState& state) const {
    return state.system ? *state.system : *first_system_;
  }

  const System* first_system_;
  QuickPaths quick_paths_;
  ReadingLog readings_;
  std::shared_ptr<const System> altered_;  ///< what the members below were made for, unless that is the first
  const System* system_;
  std::unique_ptr<Integrator> integrator_;  ///< null until a step needs it
  StepDetail detail_;
  Dynamics dynamics_;
  Dynamics dynamics_after_event_;
  StepMemory memory_;
  std::vector<Contact> candidates_;  ///< of the step last planned
};

}  // namespace fb
