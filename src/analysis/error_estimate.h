#pragma once

#include <string>
#include <vector>

#include "analysis/experiment.h"

namespace fb {

enum class Reliability {
  Sound,
  CoarseStep,  ///< fewer than four digits hold, and finer solver settings would give more
  Chaotic,     ///< even the finest settings disagree: the motion magnifies every error
  Unchecked,   ///< a run failed or did not halt
};

/// What to tell the user; empty if all is well.
std::string_view remark_on(Reliability reliability);

struct ErrorEstimate {
  std::vector<double> errors;  ///< a bound for each formula; no_value if it is undefined or unchecked
  Reliability reliability = Reliability::Sound;
  std::vector<double> values;  ///< that the errors are of
};

/// The world with the adaptive integrator at this tolerance.
World at_tolerance(World world, double tolerance);
/// The finest tolerance that is not swamped by rounding.
inline constexpr double reference_tolerance = 1e-14;

/// Bounds the numerical error of each formula at the end of a run, by running again at two tighter settings.
/// Throws InputError and AnalysisCancelled.
ErrorEstimate estimate_errors(const World& world, const RunPlan& plan, const std::vector<std::string>& formulas,
                              Monitor& monitor);

}  // namespace fb
