#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/adjustable.h"
#include "analysis/experiment.h"

namespace fb {

inline constexpr std::size_t max_sweep_runs = 1'000'000;

/// Evenly spaced values, both ends included.
struct SweepAxis {
  VariedRange range;
  std::size_t count = 2;
};

struct SweepRow {
  std::vector<double> settings;  ///< one for each axis
  RunResult run;
};

/// One run for each combination of values, with the last axis changing fastest.
/// Throws InputError and AnalysisCancelled.
std::vector<SweepRow> sweep(const World& world, const std::vector<SweepAxis>& axes,
                            const std::vector<std::string>& formulas, const RunPlan& plan, Monitor& monitor);

/// The world that a row was run in.
World world_of_row(const World& world, const std::vector<SweepAxis>& axes, const SweepRow& row);

/// Where each body is at `count` even times from the start to `end_time`: by body, then by time.
std::vector<std::vector<Vec2>> trails_until(const World& world, double end_time, std::size_t count,
                                            const Monitor& monitor);

}  // namespace fb
