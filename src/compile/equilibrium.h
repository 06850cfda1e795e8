#pragma once

#include "engine/core/system.h"

namespace fb {

/// Moves the start of `system` to where `still`, the same world held still, comes to rest. If it never does, that is
/// its start_failure.
void start_in_equilibrium(const System& still, System& system);

}  // namespace fb
