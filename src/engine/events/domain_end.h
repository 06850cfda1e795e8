#pragma once

#include <optional>

#include "engine/events/step_end.h"
#include "engine/observe/run_state.h"

namespace fb {

/// No step can end where a formula's values end, as sqrt(4 − t) does, since its stages look a little further. So the
/// last moment is coasted through. This makes `step` that moment, and gives its end: an event or a halt that comes
/// within it, or else the last instant that has a value. Nothing if the run is there already.
std::optional<StepEnd> coast_to_end_of_domain(Dynamics& dynamics, const RunState& state, Step& step);

}  // namespace fb
