#pragma once

#include "engine/events/transition.h"
#include "engine/observe/quantity.h"

namespace fb {

/// The world as it was written, before anything is solved.
RunState unsolved_start(const System& system, Tallies tallies);

/// Moves the start onto its constraints and chooses its modes. Impacts at the first instant are left to the first step.
/// Throws RunFailure.
void solve_start(const System& system, RunState& state, std::vector<std::string>& warnings);

}  // namespace fb
