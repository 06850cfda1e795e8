#pragma once

#include <string>
#include <vector>

#include "analysis/adjustable.h"
#include "analysis/experiment.h"

namespace fb {

enum class GoalKind {
  Target,     ///< "A.x = 40", or an inequality, whose solutions are where it starts or stops holding
  Maximum,    ///< of a formula
  Minimum,    ///< of a formula
  Threshold,  ///< where the run starts to end differently: at another halt, or at none. It has no formula
};

struct Goal {
  GoalKind kind = GoalKind::Target;
  std::string formula;
};

struct Solution {
  double at = 0;            ///< the value of the varied number
  double value = no_value;  ///< of the formula there; for a target, of its left side
};

struct Solutions {
  std::vector<Solution> found;      ///< rising
  std::optional<Solution> nearest;  ///< if none is found, the run that came closest
  bool jumps = false;               ///< past the target, somewhere
  std::vector<Solution> runs;       ///< all that were made, rising
  std::string error;                ///< why none is found
  std::vector<std::string> notes;   ///< what else the user should know
};

/// What the search for a goal brings to zero, or as low as it goes. Throws InputError.
Measure height_of(const World& world, const Goal& goal);

/// Searches the whole range for the values at which the end of the run meets the goal.
/// Throws InputError and AnalysisCancelled.
Solutions solve(const World& world, const VariedRange& range, const Goal& goal, const RunPlan& plan, Monitor& monitor);

}  // namespace fb
