#pragma once

#include "engine/dynamics/dynamics.h"

// States from which a run must not go on. Each check throws RunFailure.
namespace fb {

void check_range(const System& system, const Motion& motion);
void check_constraints(const System& system, const Modes& modes, const Motion& before, const Motion& after);

}  // namespace fb
