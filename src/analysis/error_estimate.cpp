#include "analysis/error_estimate.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/divergence.h"
#include "analysis/run_survey.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// How far the others are from the first.
double spread_of(const std::vector<RecordedRun>& runs, std::size_t measure) {
  double spread = 0;
  for (const RecordedRun& run : runs) {
    const double difference = std::abs(run.result.values[measure] - runs.front().result.values[measure]);
    if (std::isnan(difference)) return no_value;
    spread = std::max(spread, difference);
  }
  return spread;
}

// Far from the origin, runs may all end on the same last bit of a coordinate. Their nudged starts show what that bit
// is worth, unless the value jumps there.
double grain_of(const std::vector<RecordedRun>& runs, std::size_t measure, double size) {
  double grain = 0;
  for (const RecordedRun& run : runs) {
    const double difference = std::abs(run.first_values[measure] - runs.front().first_values[measure]);
    if (difference <= tolerance::coarsest_grain * size) grain = std::max(grain, difference);
  }
  return grain;
}

// The largest of each, as a share of its value.
struct Shortfall {
  double by_step = 0;
  double at_any_step = 0;
};

Shortfall bound_errors(const RunResult& asked, const std::vector<RecordedRun>& finer,
                       const std::vector<SurveyedValue>& survey, std::vector<double>& errors) {
  const RunResult& finest = finer.front().result;
  // No run sees the rounding that it shares with the others. It adds up at random, or at worst all one way.
  const double steps = 1.0 + static_cast<double>(finest.steps);
  const double rounding =
      std::max(tolerance::rounding_of_a_run * std::sqrt(steps), std::numeric_limits<double>::epsilon() / 2 * steps);
  Shortfall worst;
  for (std::size_t index = 0; index < errors.size(); ++index) {
    const auto [size, natural, unseen] = survey[index];
    const double off = std::abs(asked.values[index] - finest.values[index]);
    const double doubt = spread_of(finer, index);
    errors[index] = 2 * (off + doubt) + std::max(rounding * size, grain_of(finer, index, size)) + unseen;
    const double scale = std::max({size, std::abs(finest.values[index]), tolerance::least_size * natural});
    if (off > worst.by_step * scale) worst.by_step = off / scale;
    if (doubt > worst.at_any_step * scale) worst.at_any_step = doubt / scale;
  }
  return worst;
}

std::string_view remark_on(Reliability reliability) {
  switch (reliability) {
    case Reliability::Sound: break;
    case Reliability::CoarseStep:
      return "The step is too coarse: few digits hold. Choose a shorter step, a smaller tolerance or the auto "
             "integrator.";
    case Reliability::Chaotic:
      return "This motion is chaotic: it magnifies the tiniest error, so few digits hold at any setting.";
    case Reliability::Sensitive: return "This answer magnifies the tiniest error, so few digits hold at any setting.";
    case Reliability::Unchecked:
      return "The error is not known: a run at tighter settings does not end as this one does, so Freebody cannot "
             "vouch for it.";
  }
  return "";
}

}  // namespace

std::vector<std::string> remarks_on(const ErrorEstimate& estimate) {
  std::vector<std::string> remarks;
  if (estimate.reliability != Reliability::Sound) remarks.emplace_back(remark_on(estimate.reliability));
  if (estimate.events_differ) {
    remarks.emplace_back(
        "Freebody cannot vouch for these errors: at tighter settings the events, such as landings and collisions, are "
        "not the same.");
  }
  return remarks;
}

ErrorEstimate estimate_errors(const World& world, const RunPlan& plan, const std::vector<std::string>& formulas,
                              Monitor& monitor) {
  return estimate_errors_of(world, plan, measures_of(formulas), monitor);
}

ErrorEstimate estimate_errors_of(const World& world, const RunPlan& plan, const std::vector<Measure>& measures,
                                 Monitor& monitor) {
  const ComparedRuns runs = run_with_finer(world, plan, measures, monitor);
  const RecordedRun& asked = runs.asked;
  const std::vector<RecordedRun>& finer = runs.finer;
  ErrorEstimate estimate{std::vector(measures.size(), no_value), Reliability::Unchecked, asked.result.values,
                         runs.events_differ};
  if (finer.empty()) return estimate;

  const auto ends_elsewhere = [&](const RecordedRun& run) { return run.result.halt != finer[0].result.halt; };
  const bool halt_is_in_doubt = std::ranges::any_of(finer, ends_elsewhere);
  const std::vector<SurveyedValue> survey = survey_run(world, measures, asked.result, asked.events, monitor);
  const Shortfall shortfall = bound_errors(asked.result, finer, survey, estimate.errors);

  if ((halt_is_in_doubt || shortfall.at_any_step > tolerance::chaotic_doubt) &&
      part_exponentially(finer[0].world, finer[1].world, finer[0].result.time, monitor)) {
    estimate.reliability = Reliability::Chaotic;
  } else if (halt_is_in_doubt || shortfall.at_any_step > tolerance::coarse_error) {
    estimate.reliability = Reliability::Sensitive;
  } else {
    const bool is_coarse = ends_elsewhere(asked) || shortfall.by_step > tolerance::coarse_error;
    estimate.reliability = is_coarse ? Reliability::CoarseStep : Reliability::Sound;
  }
  monitor.report(1);
  return estimate;
}

}  // namespace fb
