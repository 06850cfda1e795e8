#include <algorithm>
#include <cmath>

#include "analysis/error_estimate.h"
#include "analysis/joint_solve.h"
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
  return at_place(options.goal_flag,
                  [&] { return solve(world, range, options.goals.front(), plan_of(options.run), progress); });
}

void add_solution_error(const World& world, const VariedRange& range, const SolveOptions& options, Outcome& outcome) {
  ReportedValue& lowest = outcome.solutions.front().front();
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
  const SolutionDoubt doubt =
      doubt_of_solution(finer, range, options.goals.front(), plan_of(options.run), at, progress);
  lowest.error = 2 * std::abs(at - lowest.value) + doubt.reach;
  add_search_errors(outcome, adjusted(finer, {range}, {at}), options.run);
  if (std::isnan(doubt.reach)) {
    outcome.warnings.emplace_back("Freebody cannot vouch for the solution: the error of its goal is not known.");
    outcome.vouched = false;
  } else if (doubt.beside != at) {
    add_search_errors(outcome, adjusted(finer, {range}, {doubt.beside}), options.run);
  }
}

void add_joint_errors(const World& world, const JointProblem& problem, std::vector<double> solution,
                      const RunOptions& options, Outcome& outcome) {
  ProgressLine progress("Estimating errors", options.threads);
  const std::vector<double> errors = errors_of_solution(world, problem, solution, progress);
  for (std::size_t index = 0; index < errors.size(); ++index) {
    outcome.solutions.front()[index].error = errors[index];
    if (!std::isfinite(errors[index])) {
      outcome.vouched = false;
      outcome.warnings.push_back("Freebody cannot vouch for " + problem.unknowns[index].what.name +
                                 ": the errors of the targets are not known.");
      continue;
    }
    solution[index] += errors[index];
    add_search_errors(outcome, adjusted(world, problem.unknowns, solution), options);
    solution[index] -= errors[index];
  }
}

/// What either search finds, in one form.
JointSolutions search(const World& world, const JointProblem& problem, const SolveOptions& options) {
  if (problem.unknowns.size() > 1 || problem.targets.size() > 1) {
    if (options.goals.front().kind != GoalKind::Target)
      throw InputError("It varies one number only.").within(options.goal_flag);
    ProgressLine progress("Solving", options.run.threads);
    return at_place(options.goal_flag, [&] { return solve_jointly(world, problem, progress); });
  }
  const Solutions single = solutions_in(world, problem.unknowns.front(), options);
  JointSolutions all{.error = single.error, .notes = single.notes};
  for (const Solution& each : single.found) all.found.push_back({each.at});
  if (single.nearest) all.nearest = {single.nearest->at};
  return all;
}

std::vector<FoundValue> found_values(const World& world, const JointProblem& problem,
                                     const std::vector<double>& values) {
  std::vector<FoundValue> found;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Adjustable& what = problem.unknowns[index].what;
    const auto parameter = std::ranges::find(world.parameters, what.name, &Parameter::name);
    found.push_back({{what.name, values[index], what.unit},
                     parameter != world.parameters.end() ? parameter->unit : "",
                     what.unit_size});
  }
  return found;
}

}  // namespace

Outcome solve_command(const SolveOptions& options) {
  const World world = checked_world(options.run);
  JointProblem problem{.plan = plan_of(options.run)};
  for (const std::string& text : options.vary) problem.unknowns.push_back(varied_range(world, text));
  for (const Goal& each : options.goals) problem.targets.push_back(each.formula);
  const JointSolutions solutions = search(world, problem, options);
  const Goal& goal = options.goals.front();
  Outcome outcome;
  const std::vector<double>& shown = solutions.found.empty() ? solutions.nearest : solutions.found.front();
  if (!shown.empty()) {
    RunOptions run = options.run;
    if (run.reports.empty() && (goal.kind == GoalKind::Maximum || goal.kind == GoalKind::Minimum)) {
      run.reports = reports_of(world, run);
      std::erase(run.reports, goal.formula);
      run.reports.insert(run.reports.begin(), goal.formula);
    }
    outcome = reported_run(adjusted(world, problem.unknowns, shown), run);
  }
  warn_of_search(outcome, world, problem.unknowns);
  warn_of_flag(outcome, *compile(world), options.goal_flag, problem.targets);
  outcome.warnings.insert(outcome.warnings.end(), solutions.notes.begin(), solutions.notes.end());
  for (const std::vector<double>& each : solutions.found)
    outcome.solutions.push_back(found_values(world, problem, each));
  outcome.nearest = found_values(world, problem, solutions.nearest);
  if (solutions.found.empty()) {
    outcome.verdict = Verdict::Failed;
    outcome.detail = solutions.error;
  } else if (options.run.errors && outcome.succeeded()) {
    shown.size() == 1 ? add_solution_error(world, problem.unknowns.front(), options, outcome)
                      : add_joint_errors(world, problem, shown, options.run, outcome);
  }
  return outcome;
}

}  // namespace fb
