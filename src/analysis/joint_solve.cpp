#include "analysis/joint_solve.h"
#include <Eigen/LU>
#include <algorithm>
#include <numeric>
#include "analysis/error_estimate.h"
#include "analysis/least_squares.h"
#include "compile/compile.h"
#include "engine/run/run.h"
#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using Column = Eigen::VectorXd;
using Slopes = Eigen::FullPivLU<Eigen::MatrixXd>;

Column column_of(std::span<const double> values) { return Eigen::Map<const Column>(values.data(), std::ssize(values)); }

/// The miss of each target, and then the left side of each.
std::vector<Measure> misses_and_sides(const World& world, const JointProblem& problem) {
  const std::size_t count = problem.unknowns.size();
  if (count > max_unknowns)
    throw InputError("At most " + std::to_string(max_unknowns) + " numbers can be found at once.");
  if (problem.targets.size() != count)
    throw InputError("Give one target for each number that is varied: " + std::to_string(count) + ", not " +
                     std::to_string(problem.targets.size()) + ".");
  check_ranges(problem.unknowns);
  const std::shared_ptr<const System> system = compile(world);
  std::vector<Measure> measures;
  for (const std::string& target : problem.targets) {
    const auto [text, tree] = parse_quantities(*system, target, std::nullopt, parse_condition);
    if (tree->operation != Operation::Equal)
      throw InputError("With several unknowns, each target is an equation such as A.x = 40.", text, {0, text.size()});
    measures.emplace(measures.begin() + std::ssize(measures) / 2, text, combine(Operation::Subtract, tree->arguments));
    measures.emplace_back(text, tree->arguments.front());
  }
  return measures;
}

/// Halton's sequence, which fills the cube evenly.
Shares spread_point(std::size_t index, std::size_t dimensions) {
  constexpr std::array<std::size_t, max_unknowns> primes{2, 3, 5, 7};
  Shares point(dimensions);
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    double digit = 1;
    for (std::size_t rest = index + 1; rest > 0; rest /= primes.at(axis))
      point[axis] += (digit /= static_cast<double>(primes.at(axis))) * static_cast<double>(rest % primes.at(axis));
  }
  return point;
}

/// The misses of the targets, as a function of shares of the ranges.
struct JointModel {
  const World& world;
  const JointProblem& problem;
  const Monitor& monitor;
  std::vector<Measure> measures = misses_and_sides(world, problem);
  std::size_t step_budget = step_limit(*compile(world));
  Column scales = Column::Ones(std::ssize(problem.targets));

  [[nodiscard]] std::vector<double> values_at(const Shares& shares) const {
    std::vector<double> values(shares.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = std::lerp(problem.unknowns[i].low, problem.unknowns[i].high, shares[i]);
    return values;
  }
  [[nodiscard]] World world_at(const Shares& shares) const {
    return adjusted(world, problem.unknowns, values_at(shares));
  }
  [[nodiscard]] RunResult run_at(const Shares& shares) const {
    return run_once(world_at(shares), measures, problem.plan, step_budget, monitor);
  }
  [[nodiscard]] Column misses_of(const RunResult& run) const {
    return column_of(run.values).head(scales.size()).cwiseQuotient(scales);
  }

  [[nodiscard]] Slopes slopes_at(const Shares& shares, const Column& misses) const {
    Eigen::MatrixXd slopes(misses.size(), misses.size());
    for (std::size_t i = 0; i < shares.size(); ++i) {
      Shares moved = shares;
      const double step = shares[i] < 0.5 ? tolerance::slope_step : -tolerance::slope_step;
      moved[i] += step;
      slopes.col(static_cast<Eigen::Index>(i)) = (misses_of(run_at(moved)) - misses) / step;
    }
    return Slopes(slopes);
  }
};

struct Descent {
  Shares shares;
  double miss = infinity;
  bool is_solution = false;
  bool is_loose = false;
};

// Levenberg–Marquardt gets near, and Newton's method finds the last digits.
Descent descend_from(const JointModel& model, const Shares& start) {
  const ResidualFunction residuals = [&](const Shares& shares) {
    constexpr double no_run = 1e6;
    const Column misses = model.misses_of(model.run_at(shares));
    return misses.allFinite() ? std::vector(misses.begin(), misses.end()) : std::vector(shares.size(), no_run);
  };
  Descent best{descend(residuals, start, cap::balancing_steps, tolerance::slope_step).point};
  Shares shares = best.shares;
  for (int step = 0; step < cap::balancing_steps; ++step) {
    const RunResult run = model.run_at(shares);
    const Column misses = model.misses_of(run);
    if (!(misses.norm() < best.miss)) break;
    const Column sizes = column_of(run.values).tail(misses.size()).cwiseAbs().cwiseQuotient(model.scales).cwiseMax(1);
    Slopes slopes = model.slopes_at(shares, misses);
    slopes.setThreshold(tolerance::loose_unknowns);
    best = {shares, misses.norm(), (misses.cwiseAbs().array() <= tolerance::met_target * sizes.array()).all(),
            !slopes.isInvertible()};
    const Column move = slopes.solve(misses);
    if (!(move.norm() > tolerance::last_newton_step)) break;
    for (std::size_t i = 0; i < shares.size(); ++i)
      shares[i] = std::clamp(shares[i] - move[static_cast<Eigen::Index>(i)], 0.0, 1.0);
  }
  return best;
}

double distance_between(const Shares& a, const Shares& b) { return (column_of(a) - column_of(b)).norm(); }

/// Best first, those that have no better one close by.
std::vector<Shares> starts_among(const std::vector<Shares>& points, const std::vector<double>& misses) {
  constexpr std::size_t most_starts = 32;
  const double spacing =
      std::pow(static_cast<double>(points.size()), -1.0 / static_cast<double>(points.front().size()));
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t i) { return !std::isfinite(misses[i]); });
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return misses[i]; });
  std::vector<Shares> starts;
  for (const std::size_t i : order) {
    const auto is_close = [&](const Shares& start) { return distance_between(start, points[i]) < spacing; };
    if (starts.size() < most_starts && std::ranges::none_of(starts, is_close)) starts.push_back(points[i]);
  }
  return starts;
}

/// Runs all over the ranges, and gives the model its scales and its budget from them. Empty if none gives values; then
/// `error` says why.
std::vector<Shares> scan(JointModel& model, Monitor& monitor, std::string& error) {
  const std::size_t count = model.problem.unknowns.size();
  std::vector<Shares> points(std::size_t{32} << count);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = spread_point(i, count);
  const std::vector<RunResult> runs =
      Batch(model.world, model.measures, model.problem.plan, 1.0 / 20, monitor)
          .run(
              points.size(), [&](std::size_t i) { return model.world_at(points[i]); }, 0.3);
  std::size_t most_steps = 0;
  for (const RunResult& run : runs) most_steps = std::max(most_steps, run.has_values() ? run.steps : 0);
  model.step_budget = cap::times_the_pilot * most_steps + cap::spare_steps;
  for (std::size_t target = 0; target < count; ++target) {
    std::vector<double> sizes;
    for (const RunResult& run : runs) {
      if (std::isnormal(run.values[target])) sizes.push_back(std::abs(run.values[target]));
    }
    std::ranges::sort(sizes);
    if (!sizes.empty()) model.scales[static_cast<Eigen::Index>(target)] = sizes[sizes.size() / 4];
  }
  std::vector<double> misses(runs.size());
  std::ranges::transform(runs, misses.begin(), [&](const RunResult& run) { return model.misses_of(run).norm(); });
  error = "No run gives a value. " +
          (runs.front().error.empty() ? "A target is undefined at its end." : runs.front().error);
  return starts_among(points, misses);
}

}  // namespace

JointSolutions solve_jointly(const World& world, const JointProblem& problem, Monitor& monitor) {
  JointModel model{world, problem, monitor};
  JointSolutions solutions;
  const std::vector<Shares> starts = scan(model, monitor, solutions.error);
  if (starts.empty()) return solutions;
  std::vector<Descent> descents(starts.size());
  monitor.for_each(starts.size(), 1, [&](std::size_t i) { descents[i] = descend_from(model, starts[i]); });
  std::ranges::stable_sort(descents, {}, &Descent::miss);
  std::vector<Descent> kept;
  for (const Descent& each : descents) {
    const auto is_like = [&](const Descent& other) {
      return (other.is_loose && each.is_loose) ||
             distance_between(other.shares, each.shares) < tolerance::same_joint_solution;
    };
    if (!each.is_solution || std::ranges::any_of(kept, is_like)) continue;
    kept.push_back(each);
    solutions.found.push_back(model.values_at(each.shares));
    if (each.is_loose)
      solutions.notes.emplace_back(
          "The targets do not fix all the unknowns: other values nearby meet them too. Check that none follows from "
          "the others.");
  }
  std::ranges::sort(solutions.found);
  solutions.error.clear();
  if (!kept.empty()) return solutions;
  solutions.nearest = model.values_at(descents.front().shares);
  solutions.error = "No values in these ranges meet all the targets. The nearest are";
  for (std::size_t i = 0; i < solutions.nearest.size(); ++i) {
    const Adjustable& what = problem.unknowns[i].what;
    solutions.error += (i > 0 ? ", " : " ") + what.name + " = " + rounded_text(solutions.nearest[i]) +
                       (what.unit.empty() ? "" : " " + what.unit);
  }
  solutions.error += ".";
  return solutions;
}

std::vector<double> errors_of_solution(const World& world, const JointProblem& problem,
                                       const std::vector<double>& solution, Monitor& monitor) {
  const JointModel model{world, problem, monitor};
  Shares shares(solution.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = (solution[i] - problem.unknowns[i].low) / (problem.unknowns[i].high - problem.unknowns[i].low);
  const Column misses = model.misses_of(model.run_at(shares));
  const ErrorEstimate estimate = estimate_errors_of(model.world_at(shares), problem.plan, model.measures, monitor);
  const Column reach = 2 * model.slopes_at(shares, misses).inverse().cwiseAbs() *
                       (column_of(estimate.errors).head(misses.size()) + misses.cwiseAbs());
  std::vector<double> errors(reach.begin(), reach.end());
  for (std::size_t i = 0; i < errors.size(); ++i) errors[i] *= problem.unknowns[i].high - problem.unknowns[i].low;
  return errors;
}

}  // namespace fb
