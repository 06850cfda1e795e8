#pragma once

#include <vector>

#include "analysis/event_record.h"
#include "analysis/experiment.h"

namespace fb {

/// What a second look at a run shows about one measure.
struct SurveyedValue {
  double size = 0;     ///< its largest during the run: a value that ends near zero is still rounded at that scale
  double natural = 0;  ///< of its dimension, for a value that stays at rounding error, such as the drift of a rod
  double unseen = 0;   ///< the error from the engine's thresholds, which is the same at every tolerance
};

/// Plays again the run of `world` that gave `end` and `events`.
std::vector<SurveyedValue> survey_run(const World& world, const std::vector<Measure>& measures, const RunResult& end,
                                      const EventRecord& events, const Monitor& monitor);

}  // namespace fb
