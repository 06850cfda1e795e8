#pragma once

#include "engine/observe/run_state.h"

namespace fb {

/// Drops from the end of a step each open contact whose body has gone round an end in it, and come back behind the
/// piece. It would otherwise be taken to have sunk in.
void drop_outflanked(const System& system, const RunState& before, const Step& step, double elapsed, RunState& after);

}  // namespace fb
