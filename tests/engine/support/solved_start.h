#pragma once

#include "engine/events/start.h"

namespace fb {

/// The state in which a run begins, for tests of what lies below `Simulation`.
inline RunState solved_start(const System& system) {
  RunState state = unsolved_start(system, {});
  std::vector<std::string> warnings;
  solve_start(system, state, warnings);
  return state;
}

}  // namespace fb
