#pragma once

#include <optional>
#include <vector>

#include "engine/dynamics/limits.h"
#include "engine/observe/run_state.h"

namespace fb {

/// How far a step's modes hold.
struct StepEnd {
  double elapsed = 0;
  std::optional<PartRef> cause;     ///< of an event: the force, body or contact whose mode ends
  std::vector<Trigger> triggers;    ///< empty if it is a switch that fires
  std::vector<Contact> candidates;  ///< the contacts that came within reach during the step
};

/// Finds the first event in a step, or else its end.
StepEnd find_step_end(Dynamics& dynamics, const RunState& state, const Step& step);

}  // namespace fb
