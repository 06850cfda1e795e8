#pragma once

#include <vector>

#include "analysis/event_record.h"
#include "analysis/experiment.h"

namespace fb {

/// The world with the adaptive integrator at this tolerance.
World at_tolerance(World world, double tolerance);
/// The finest tolerance that is not swamped by rounding.
inline constexpr double reference_tolerance = 1e-14;

struct RecordedRun {
  World world;
  RunResult result;
  EventRecord events;
  std::vector<double> first_values;

  [[nodiscard]] bool has_values() const { return result.has_values(); }
};

/// A run, and those that it is compared with.
struct ComparedRuns {
  RecordedRun asked;
  /// Those that give values. The first is the reference, with the world's own numbers. Each of the others takes other
  /// steps and has its numbers nudged in another way. Empty if there are too few to go by.
  std::vector<RecordedRun> finer;
  bool events_differ = false;
};

/// Throws InputError and AnalysisCancelled.
ComparedRuns run_with_finer(const World& world, const RunPlan& plan, const std::vector<Measure>& measures,
                            Monitor& monitor);

}  // namespace fb
