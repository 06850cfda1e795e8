#pragma once

#include "analysis/adjustable.h"
#include "analysis/experiment.h"

namespace fb {

inline constexpr std::size_t max_unknowns = 4;

/// Several numbers to find, and as many equations, such as "A.x = 30", for the end of the run.
struct JointProblem {
  std::vector<VariedRange> unknowns;
  std::vector<std::string> targets;
  RunPlan plan;
};

struct JointSolutions {
  std::vector<std::vector<double>> found;  ///< each with a value for each unknown; in rising order
  std::vector<double> nearest;             ///< if none is found, the run that came closest, if any gave values
  std::string error;                       ///< why none is found
  std::vector<std::string> notes;
};

/// Descends from many places spread over the ranges, so it can miss a solution that lies close beside another. Both
/// throw InputError and AnalysisCancelled.
JointSolutions solve_jointly(const World& world, const JointProblem& problem, Monitor& monitor);
/// How far each unknown of a solution may be from the truth, given the errors of the targets. no_value if those are not
/// known.
std::vector<double> errors_of_solution(const World& world, const JointProblem& problem,
                                       const std::vector<double>& solution, Monitor& monitor);

}  // namespace fb
