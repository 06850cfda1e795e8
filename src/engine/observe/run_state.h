#pragma once

#include <optional>
#include <vector>

#include "engine/integrators/integrator.h"
#include "engine/observe/integrals.h"
#include "numerics/swings.h"

namespace fb {

/// What a halt remembers of the run so far.
struct HaltWatch {
  double side = 0;  ///< the sign of its gap while its condition is false; 0 until it has been false
  double largest_gap = 0;
  double noise = 0;  ///< the rounding error in its gap
  std::size_t occurrences = 0;
  std::optional<bool> has_had_value;  ///< empty until its gap has been looked at
};

/// What an action remembers besides.
struct ActionWatch : HaltWatch {
  std::optional<double> last_firing;
  std::array<double, 2> waits{};  ///< between its latest firings, the later first
  double longest_wait = 0;
  double sent_back = 0;  ///< the sign of the gap that its last blow turned toward, until it is seen to get there
};

/// What a reading has gathered so far.
struct ReadingState {
  std::optional<double> value;  ///< the extreme, the integral, or the value at the start or at the moment
  double moment = 0;            ///< when that came
  double size = 0;              ///< the largest that its quantity has been
  bool is_lost = false;         ///< its formula waved too often to be followed
  bool missed_an_impact = false;
  Swings swings;
};

/// Everything about a run where a step begins. The next step is a pure function of it.
struct RunState {
  std::shared_ptr<const System> system;  ///< null until an action alters the world
  std::shared_ptr<const Motion> origin;  ///< the start, once it is on its constraints
  Motion motion;
  Modes modes;
  StepMemory memory;
  Scales scales;
  Integrals integrals;
  std::map<std::string, ReadingState> readings;  ///< those that are tallied, by name
  std::vector<HaltWatch> watches;
  std::vector<ActionWatch> action_watches;
  std::optional<Failure> failure;  ///< of an action here, so that there is no next step
  std::size_t steps = 0;
  std::size_t impacts = 0;
  double impact_loss = 0;
  double corner_loss = 0;  ///< the shares of their energy that corners of tracks have taken from bodies
  bool is_known_indeterminate = false;
  double strain = 0;               ///< about how many recent steps had constraints that no finite force could hold
  std::size_t stalled_events = 0;  ///< in a row, with next to no time between them
};

}  // namespace fb
