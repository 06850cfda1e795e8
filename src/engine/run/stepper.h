#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/events/event_search.h"
#include "engine/events/halts.h"
#include "engine/events/transition.h"

namespace fb {

/// One step, worked out ahead of the run's clock: from where it begins to the onset of the next.
struct Leg {
  Onset onset;
  Step step;
  double elapsed = 0;         ///< how much of the step is used
  std::vector<HaltHit> hits;  ///< in order
  Happenings at_end;
  Onset next;
};

/// Works out legs. It keeps nothing between them that changes a result.
class Stepper {
 public:
  explicit Stepper(const System& system);

  /// Makes `leg` one of no length at its onset.
  void stand_still(Leg& leg);
  /// Fills in `leg` from its onset. Throws RunFailure.
  void plan(Leg& leg);
  /// Must come between planning a leg and looking inside it, or copying it.
  void fill_in(Leg& leg) { integrator_->fill_in(dynamics_, leg.step); }
  /// Ends the leg early, where `change` alters the modes. Throws RunFailure.
  void interrupt(Leg& leg, double elapsed, const std::function<void(Onset&)>& change);
  /// Must come before observing a leg that this stepper has not just planned.
  void adopt(const Leg& leg) { dynamics_.adopt(leg.onset.modes, leg.onset.motion); }

  /// What a user is shown: unlike a step's polynomial, it lies on the constraints.
  Observation observe(const Leg& leg, double elapsed, double time);

 private:
  void conclude(Leg& leg, StepEnd end, const std::function<void(Onset&)>& change);
  void project(const Onset& onset, Motion& motion, StepEnd& end);
  void count_strain(Leg& leg);
  void count_stall(Leg& leg, const StepEnd& end) const;

  const System* system_;
  bool can_fly_;
  std::unique_ptr<Integrator> integrator_;
  Dynamics dynamics_;
  Dynamics dynamics_after_event_;
  StepMemory memory_;
  std::vector<Vec2> scratch_;
};

}  // namespace fb
