#pragma once

#include "analysis/solve.h"

namespace fb {

/// How far the true solution may lie from one that was found.
struct SolutionDoubt {
  double reach = no_value;   ///< no_value if the goal's own error is not known
  double beside = no_value;  ///< about that far away, on the side where the run is most like that of the solution
};

/// A solution is only known to within the stretch over which its goal changes by less than the goal's own error.
/// Throws InputError and AnalysisCancelled.
SolutionDoubt doubt_of_solution(const World& world, const VariedRange& range, const Goal& goal, const RunPlan& plan,
                                double at, Monitor& monitor);

}  // namespace fb
