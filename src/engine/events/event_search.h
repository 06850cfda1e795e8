#pragma once

#include "engine/events/step_end.h"
#include "engine/observe/run_state.h"

namespace fb {

/// Finds the first event in the first `elapsed` of a step, or else ends it there.
StepEnd find_step_end(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed);

/// The three searches that it makes, cheapest first: switches that flip, gaps that close, closed contacts that change.
void search_switches(const System& system, const RunState& state, const Step& step, StepEnd& end);
void search_gaps(const System& system, const RunState& state, const Step& step, StepEnd& end);
void search_limits(Dynamics& dynamics, const RunState& state, const Step& step, StepEnd& end);

}  // namespace fb
