#pragma once

#include <string>
#include <vector>

#include "analysis/finer_runs.h"

namespace fb {

enum class Reliability {
  Sound,
  CoarseStep,  ///< fewer than four digits hold, and finer solver settings would give more
  Chaotic,     ///< even the finest settings disagree: the motion magnifies every error
  Unchecked,   ///< a run failed or did not halt
  Sensitive,   ///< fewer than four digits hold at any setting, though the motion is not chaotic
};

struct ErrorEstimate {
  std::vector<double> errors;  ///< a bound for each formula; no_value if it is undefined or unchecked
  Reliability reliability = Reliability::Sound;
  std::vector<double> values;  ///< that the errors are of
  bool events_differ = false;  ///< between the runs, so that the errors are only a guide

  [[nodiscard]] bool vouches() const { return reliability != Reliability::Unchecked && !events_differ; }
};

/// What to tell the user; nothing if all is well.
std::vector<std::string> remarks_on(const ErrorEstimate& estimate);

/// Bounds the numerical error of each formula at the end of a run, by running again at tighter settings and with
/// nudged numbers, and from what the engine's thresholds have cut short. Throws InputError and AnalysisCancelled.
ErrorEstimate estimate_errors(const World& world, const RunPlan& plan, const std::vector<std::string>& formulas,
                              Monitor& monitor);
ErrorEstimate estimate_errors_of(const World& world, const RunPlan& plan, const std::vector<Measure>& measures,
                                 Monitor& monitor);

}  // namespace fb
