#pragma once

#include <string>
#include <vector>

#include "analysis/replay.h"

// What a student reads off a graph, from the run itself and not from its samples.
namespace fb {

struct CurveFormulas {
  std::string across = "t";
  std::vector<std::string> up;
};

/// For each curve, d(up)/d(across) as the run arrives at `time`, or as it leaves if that is its `start`. no_value where
/// five digits of it do not hold, as just after a jump. `span` is the time over which the graph changes.
std::vector<double> slopes_at(const PlayedRun& run, const CurveFormulas& curves, double time, double start, double span,
                              const Monitor& monitor);

struct Areas {
  std::vector<double> values;   ///< ∫ up dt for each curve
  bool misses_impacts = false;  ///< a force has had an impact, whose impulse no curve shows
};

Areas areas_between(const PlayedRun& run, const std::vector<std::string>& up, double from, double until,
                    const Monitor& monitor);

}  // namespace fb
