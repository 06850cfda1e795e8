#include "analysis/solution_error.h"

#include <algorithm>
#include <cmath>

#include "analysis/error_estimate.h"
#include "compile/compile.h"
#include "engine/run/run.h"
#include "numerics/tolerances.h"

namespace fb {

SolutionDoubt doubt_of_solution(const World& world, const VariedRange& range, const Goal& goal, const RunPlan& plan,
                                double at, Monitor& monitor) {
  const std::vector<Measure> height{height_of(world, goal)};
  const World solved = adjusted(world, {range}, {at});
  const std::size_t budget = step_limit(*compile(solved));
  const RunResult here = run_once(solved, height, plan, budget, monitor);
  const bool is_optimum = goal.kind == GoalKind::Maximum || goal.kind == GoalKind::Minimum;
  // No value beyond the range, or where the run ends in another way.
  const auto rise_at = [&](double place) {
    if (place < range.low || place > range.high) return no_value;
    const RunResult there = run_once(adjusted(world, {range}, {place}), height, plan, budget, monitor);
    const double rise = there.halt == here.halt ? there.values[0] - here.values[0] : no_value;
    return is_optimum ? rise : std::abs(rise);
  };

  const double size = std::max(std::abs(at), tolerance::least_size * (range.high - range.low));
  const double blur = tolerance::blurred_threshold * size;
  if (goal.kind == GoalKind::Threshold || std::isnan(rise_at(at - blur) + rise_at(at + blur))) return {blur, at};
  const double error = estimate_errors_of(solved, plan, height, monitor).errors[0];
  if (std::isnan(error)) return {};

  // If a parabola rises by 4 errors on one side and falls by at most 1 on the other, its bottom lies between.
  const double telling_rise = 4 * error + (is_optimum ? 0 : std::abs(here.values[0]));
  for (double reach = tolerance::narrow_bracket * size;; reach *= 2) {
    const double below = rise_at(at - reach);
    const double above = rise_at(at + reach);
    if (std::isnan(below) && std::isnan(above)) return {reach, at};
    if (std::fmax(below, above) > telling_rise && std::fmin(below, above) >= -error) {
      return {reach, std::fmin(below, above) == below ? at - reach : at + reach};
    }
  }
}

}  // namespace fb
