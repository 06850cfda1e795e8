#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/events/event_search.h"
#include "engine/events/halts.h"
#include "engine/events/transition.h"

namespace fb {

/// One step, worked out ahead of the run's clock: from where it begins to the state of the next.
struct PlannedStep {
  RunState before;
  Step step;
  double elapsed = 0;         ///< how much of the step is used
  std::vector<HaltHit> hits;  ///< in order
  EventReport at_end;
  RunState after;
};

/// Works out steps. It keeps nothing between them that changes a result.
class Stepper {
 public:
  explicit Stepper(const System& system);

  /// Makes `planned` one of no length at its state.
  void stand_still(PlannedStep& planned);
  /// Fills in `planned` from its state. Throws RunFailure.
  void plan(PlannedStep& planned);
  /// Must come between planning a planned and looking inside it, or copying it.
  void fill_in(PlannedStep& planned) { integrator_->fill_in(dynamics_, planned.step); }
  /// Ends the planned early, where `change` alters the modes. Throws RunFailure.
  void interrupt(PlannedStep& planned, double elapsed, const std::function<void(RunState&)>& change);
  /// Must come before observing a planned that this stepper has not just planned.
  void adopt(const PlannedStep& planned) { dynamics_.adopt(planned.before.modes, planned.before.motion); }

  /// What a user is shown: unlike a step's polynomial, it lies on the constraints.
  Observation observe(const PlannedStep& planned, double elapsed, double time);

 private:
  void conclude(PlannedStep& planned, StepEnd end, const std::function<void(RunState&)>& change);
  void project(const RunState& state, Motion& motion, StepEnd& end);
  void count_strain(PlannedStep& planned);
  void count_stall(PlannedStep& planned, const StepEnd& end) const;

  const System* system_;
  bool can_fly_;
  std::unique_ptr<Integrator> integrator_;
  Dynamics dynamics_;
  Dynamics dynamics_after_event_;
  StepMemory memory_;
  std::vector<Vec2> scratch_;
};

}  // namespace fb
