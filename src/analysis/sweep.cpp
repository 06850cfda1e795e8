#include "analysis/sweep.h"

#include <cmath>

#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// Without the noise of binary arithmetic: 0.3, not 0.30000000000000004.
double axis_value(const SweepAxis& axis, std::size_t index) {
  const auto& [what, low, high] = axis.range;
  if (index == 0 || index + 1 == axis.count) return index == 0 ? low : high;
  const double value = std::lerp(low, high, static_cast<double>(index) / static_cast<double>(axis.count - 1));
  return std::abs(value) < tolerance::zero_in_a_sweep * (high - low) ? 0 : rounded_to(value, 15);
}

std::vector<VariedRange> ranges_of(const std::vector<SweepAxis>& axes) {
  std::vector<VariedRange> ranges;
  ranges.reserve(axes.size());
  for (const SweepAxis& axis : axes) ranges.push_back(axis.range);
  return ranges;
}

}  // namespace

std::vector<SweepRow> sweep(const World& world, const std::vector<SweepAxis>& axes,
                            const std::vector<std::string>& formulas, const RunPlan& plan, Monitor& monitor) {
  check_ranges(ranges_of(axes));
  std::size_t count = 1;
  for (const SweepAxis& axis : axes) {
    if (axis.count < 2) throw InputError("A sweep needs two or more values of " + axis.range.what.name + ".");
    if (axis.count > max_sweep_runs / count) {
      throw InputError("A sweep may have " + std::to_string(max_sweep_runs) + " runs at most.");
    }
    count *= axis.count;
  }
  std::vector<SweepRow> rows(count);
  for (std::size_t index = 0; index < count; ++index) {
    std::size_t stride = count;
    for (const SweepAxis& axis : axes) {
      stride /= axis.count;
      rows[index].settings.push_back(axis_value(axis, index / stride % axis.count));
    }
  }
  Batch batch(world, measures_of(formulas), plan, 1.0 / 20, monitor);
  const auto variant = [&](std::size_t index) { return world_of_row(world, axes, rows[index]); };
  std::vector<RunResult> results = batch.run(count, variant, 1);
  for (std::size_t index = 0; index < count; ++index) rows[index].run = std::move(results[index]);
  return rows;
}

World world_of_row(const World& world, const std::vector<SweepAxis>& axes, const SweepRow& row) {
  return adjusted(world, ranges_of(axes), row.settings);
}

std::vector<std::vector<Vec2>> trails_until(const World& world, double end_time, std::size_t count,
                                            const Monitor& monitor) {
  Experiment experiment(world, {}, monitor);
  const double start = experiment.simulation().time();
  std::vector<std::vector<Vec2>> trails(world.bodies.size());
  for (std::size_t index = 0; index < count; ++index) {
    const double share = static_cast<double>(index) / static_cast<double>(count - 1);
    if (!experiment.reach(std::lerp(start, end_time, share))) break;
    const Snapshot snapshot = experiment.simulation().snapshot();
    for (std::size_t body = 0; body < trails.size(); ++body) trails[body].push_back(snapshot.bodies[body].position);
  }
  return trails;
}

}  // namespace fb
