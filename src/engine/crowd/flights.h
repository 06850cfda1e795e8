#pragma once

#include "engine/crowd/crowd.h"
#include "engine/stepping/stepper.h"

namespace fb {

/// Decides when a run's next step is a flight: while events come so often that it pays to keep them apart.
class Flights {
 public:
  Flights(const System& system, QuickPaths quick_paths);

  /// Fills in `planned` from its `before`, as the stepper would. False if this is no time for a flight.
  bool plan(Stepper& stepper, PlannedStep& planned);
  /// The flight that was planned from a state, worked out again.
  [[nodiscard]] std::shared_ptr<const Flight> from(const RunState& before) const;

 private:
  const System& system_;
  std::optional<Crowd> crowd_;
  std::shared_ptr<const Flight> earlier_;  ///< kept for checkpoints, which most often go back only a little
};

}  // namespace fb
