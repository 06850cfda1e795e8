#pragma once

#include <vector>

#include "analysis/landscape.h"

// The searches behind solve(), one for each kind of goal.
namespace fb {

struct Findings {
  std::vector<const Probe*> solutions;
  std::vector<const Probe*> jumps;               ///< where the height passes zero without meeting it
  std::vector<Landscape::Neighbours> stretches;  ///< over which the goal is met throughout
};

/// Where the height is zero. The second and third measures are the two sides whose difference it is.
Findings find_zeros(Landscape& landscape);

/// Where the height is least.
Findings find_least(Landscape& landscape);

/// Where the second measure, a condition, starts or stops holding. The height is its margin, positive where it holds.
Findings find_limits(Landscape& landscape);

/// Where the run starts to end differently.
Findings find_new_endings(Landscape& landscape);

}  // namespace fb
