#pragma once

#include "engine/events/step_end.h"
#include "engine/observe/run_state.h"

// States from which a run must not go on. Each check throws RunFailure.
namespace fb {

void check_range(const System& system, const Motion& motion);
void check_constraints(const System& system, const Modes& modes, const Motion& before, const Motion& after);

/// Links that lie dead straight between held ends, and are loaded sideways, would need an infinite tension.
void check_straight_links(const System& system, const Modes& modes, const Motion& motion);
/// The same for links that come to be so. `dynamics` has adopted the modes of `before`.
void check_strain(Dynamics& dynamics, const RunState& before, RunState& after);

/// Modes that change again and again while no time passes.
void check_stall(const System& system, const StepEnd& end, const RunState& before, RunState& after);

/// Where no step is short enough: the stop of a sliding contact whose own friction has driven its force toward
/// infinity, if there is one. This is Painlevé's paradox, met while sliding.
std::optional<Trigger> jam_at_a_pole(Dynamics& dynamics, const RunState& state);

}  // namespace fb
