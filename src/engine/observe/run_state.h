#pragma once

#include <optional>
#include <vector>

#include "engine/integrators/integrator.h"
#include "engine/observe/integrals.h"

namespace fb {

/// What a halt remembers of the run so far.
struct HaltWatch {
  double side = 0;  ///< the sign of its gap while its condition is false; 0 until it has been false
  double largest_gap = 0;
  double noise = 0;  ///< the rounding error in its gap
  std::size_t occurrences = 0;
  std::optional<bool> has_had_value;  ///< empty until its gap has been looked at
};

/// Everything about a run where a step begins. The next step is a pure function of it.
struct RunState {
  Motion motion;
  Modes modes;
  StepMemory memory;
  Scales scales;
  Integrals integrals;
  std::vector<HaltWatch> watches;
  std::size_t steps = 0;
  std::size_t impacts = 0;
  double impact_loss = 0;
  double corner_loss = 0;  ///< the shares of their energy that corners of tracks have taken from bodies
  bool is_known_indeterminate = false;
  double strain = 0;               ///< about how many recent steps had constraints that no finite force could hold
  std::size_t stalled_events = 0;  ///< in a row, with next to no time between them
};

}  // namespace fb
