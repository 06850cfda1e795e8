#pragma once

#include "engine/events/step_end.h"
#include "engine/observe/run_state.h"

namespace fb {

/// Among redundant contacts, the margins and the choice of modes can disagree for a moment, and would stop the clock.
/// The choice has the last word: each time that it overrules a margin, that mode holds for twice as long. So the moment
/// is crossed in a few events, and overshot by no more than it lasted.
void update_graces(const System& system, const StepEnd& end, const RunState& before, RunState& after);

}  // namespace fb
