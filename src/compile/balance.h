#pragma once

#include "engine/observe/run_state.h"

namespace fb {

// Newton's method for an equilibrium, among the motions that a state's contacts allow. The state is at rest, in a
// system that is held still.

/// The largest acceleration, as a share of what the applied forces give.
double imbalance_of(const System& system, const RunState& state);

enum class Balance {
  Found,
  TooFar,    ///< the state is as it was, or a little further the way that it leans
  Unstable,  ///< it has been pushed a little way off
};
Balance find_balance(const System& system, RunState& state);

}  // namespace fb
