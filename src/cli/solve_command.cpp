#include <algorithm>
#include <cmath>

#include "analysis/error_estimate.h"
#include "analysis/solution_error.h"
#include "cli/commands.h"
#include "cli/progress_line.h"
#include "cli/reported_run.h"
#include "cli/slip_warnings.h"
#include "compile/compile.h"

namespace fb {
namespace {

Solutions solutions_in(const World& world, const VariedRange& range, const SolveOptions& options) {
  ProgressLine progress("Solving", options.run.threads);
  return at_place(options.goal_flag, [&] { return solve(world, range, options.goal, plan_of(options.run), progress); });
}

void add_solution_error(const World& world, const VariedRange& range, const SolveOptions& options, Outcome& outcome) {
  ReportedValue& lowest = outcome.solutions.front();
  const World finer = at_tolerance(world, reference_tolerance);
  const std::vector<Solution> found = solutions_in(finer, range, options).found;
  lowest.error = no_value;
  if (found.empty()) {
    outcome.warnings.emplace_back("At tighter settings there is no solution.");
    outcome.vouched = false;
    return;
  }
  const double at =
      std::ranges::min(found, {}, [&](const Solution& each) { return std::abs(each.at - lowest.value); }).at;
  ProgressLine progress("Estimating errors", options.run.threads);
  const SolutionDoubt doubt = doubt_of_solution(finer, range, options.goal, plan_of(options.run), at, progress);
  lowest.error = 2 * std::abs(at - lowest.value) + doubt.reach;
  add_search_errors(outcome, adjusted(finer, {range}, {at}), options.run);
  if (std::isnan(doubt.reach)) {
    outcome.warnings.emplace_back("Freebody cannot vouch for the solution: the error of its goal is not known.");
    outcome.vouched = false;
  } else if (doubt.beside != at) {
    add_search_errors(outcome, adjusted(finer, {range}, {doubt.beside}), options.run);
  }
}

}  // namespace

Outcome solve_command(const SolveOptions& options) {
  const World world = checked_world(options.run);
  const VariedRange range = varied_range(world, options.vary);
  const Solutions solutions = solutions_in(world, range, options);

  Outcome outcome;
  if (const std::optional<Solution> shown = solutions.found.empty() ? solutions.nearest : solutions.found.front()) {
    RunOptions run = options.run;
    if (run.reports.empty() && (options.goal.kind == GoalKind::Maximum || options.goal.kind == GoalKind::Minimum)) {
      run.reports = reports_of(world, run);
      std::erase(run.reports, options.goal.formula);
      run.reports.insert(run.reports.begin(), options.goal.formula);
    }
    outcome = reported_run(adjusted(world, {range}, {shown->at}), run);
  }
  warn_of_search(outcome, world, {range});
  warn_of_flag(outcome, *compile(world), options.goal_flag, {options.goal.formula});
  outcome.warnings.insert(outcome.warnings.end(), solutions.notes.begin(), solutions.notes.end());
  for (const Solution& each : solutions.found) outcome.solutions.push_back({range.what.name, each.at, range.what.unit});
  if (solutions.nearest) outcome.nearest = {range.what.name, solutions.nearest->at, range.what.unit};
  if (solutions.found.empty()) {
    outcome.verdict = Verdict::Failed;
    outcome.detail = solutions.error;
  } else if (options.run.errors && outcome.succeeded()) {
    add_solution_error(world, range, options, outcome);
  }
  return outcome;
}

}  // namespace fb
