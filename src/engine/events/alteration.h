#pragma once

#include "engine/collision/trigger.h"
#include "engine/observe/run_state.h"

namespace fb {

/// Moves a run from `old` to the system that has these alterations, with its switches and contacts. Returns a trigger
/// for each slack rope that has been joined. Throws InputError if they cannot be made.
std::vector<Trigger> alter_system(const System& old, Alterations alterations, RunState& state);

}  // namespace fb
