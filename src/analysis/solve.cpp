#include "analysis/solve.h"

#include <algorithm>
#include <cmath>

#include "analysis/goal_search.h"
#include "compile/compile.h"
#include "formula/text.h"

namespace fb {
namespace {

// What is measured at the end of each run, and which search reads it.
struct Question {
  std::vector<Measure> measures;  // the height first; the last is the value that is reported
  Findings (*search)(Landscape&) = nullptr;
};

// Positive where a condition holds, and near zero where it is about to change.
Expression margin_of(const Expression& condition) {
  const std::vector<Expression>& sides = condition->arguments;
  switch (condition->operation) {
    case Operation::Greater:
    case Operation::GreaterOrEqual: return combine(Operation::Subtract, {sides[0], sides[1]});
    case Operation::Less:
    case Operation::LessOrEqual: return combine(Operation::Subtract, {sides[1], sides[0]});
    case Operation::And: return combine(Operation::Min, {margin_of(sides[0]), margin_of(sides[1])});
    case Operation::Or: return combine(Operation::Max, {margin_of(sides[0]), margin_of(sides[1])});
    default: return nullptr;
  }
}

bool is_inequality(const Expression& condition) {
  const Operation operation = condition->operation;
  if (operation == Operation::And || operation == Operation::Or) {
    return std::ranges::all_of(condition->arguments, is_inequality);
  }
  return operation == Operation::Less || operation == Operation::LessOrEqual || operation == Operation::Greater ||
         operation == Operation::GreaterOrEqual;
}

Expression left_side(const Expression& condition) {
  const bool joined = condition->operation == Operation::And || condition->operation == Operation::Or;
  return joined ? left_side(condition->arguments[0]) : condition->arguments[0];
}

Question question_of(const World& world, const Goal& goal) {
  if (goal.kind == GoalKind::Threshold) return {{Measure("t")}, find_new_endings};
  const bool is_target = goal.kind == GoalKind::Target;
  const auto [text, condition] =
      parse_quantities(*compile(world), goal.formula, std::nullopt, is_target ? parse_condition : parse_formula);
  if (!is_target) {
    const Measure value(text, condition);
    return {{goal.kind == GoalKind::Maximum ? Measure(text, combine(Operation::Negate, {condition})) : value, value},
            find_least};
  }
  if (is_inequality(condition)) {
    return {{{text, margin_of(condition)}, {text, condition}, {text, left_side(condition)}}, find_limits};
  }
  if (condition->operation != Operation::Equal) {
    throw InputError("A target is an equation such as A.x = 40, or an inequality such as A.x > 40.", text,
                     {0, text.size()});
  }
  const std::vector<Expression>& sides = condition->arguments;
  return {{{text, combine(Operation::Subtract, sides)}, {text, sides[1]}, {text, sides[0]}}, find_zeros};
}

Solution solution_at(const Probe& probe) { return {probe.at, probe.run.values.back()}; }

std::string span_text(double from, double to) { return "from " + rounded_text(from) + " to " + rounded_text(to); }

// Where runs gave no value, and why the first did not. An end of the range alone is not worth a word.
std::optional<std::string> gap_note(const Landscape& landscape, const std::string& name) {
  const std::vector<const Probe*> all = landscape.probes();
  std::string spans;
  std::string cause;
  int count = 0;
  for (auto from = all.begin();
       (from = std::find_if_not(from, all.end(), std::mem_fn(&Probe::is_defined))) != all.end();) {
    const auto to = std::find_if(from, all.end(), std::mem_fn(&Probe::is_defined));
    const Probe& first = **from;
    const Probe& last = **std::prev(to);
    const Probe& middle = **(from + (to - from) / 2);
    from = to;
    const bool is_point = landscape.is_same_place(first.at, last.at) || rounded_text(first.at) == rounded_text(last.at);
    if (is_point || ++count > 3) continue;
    spans += (spans.empty() ? "" : ", ") + span_text(first.at, last.at);
    if (cause.empty()) cause = middle.run.error.empty() ? "The formula is undefined there." : middle.run.error;
  }
  if (count == 0) return std::nullopt;
  return "Runs give no value for " + name + " " + spans + (count > 3 ? " and elsewhere. " : ". ") + cause;
}

void explain_none(const Landscape& landscape, const VariedRange& range, const Goal& goal, const Findings& findings,
                  Solutions& solutions) {
  const std::string& name = range.what.name;
  const std::string searched = name + " " + span_text(range.low, range.high);
  std::vector<const Probe*> defined = landscape.probes();
  std::erase_if(defined, [](const Probe* probe) { return !probe->is_defined(); });
  if (defined.empty()) {
    solutions.error = gap_note(landscape, name).value_or("No run gives a value.");
    solutions.notes.clear();
  } else if (goal.kind == GoalKind::Threshold) {
    solutions.error = "The run ends in the same way for every " + searched + ".";
  } else {
    const Solution nearest =
        solution_at(*std::ranges::min(defined, {}, [](const Probe* probe) { return std::abs(probe->height()); }));
    solutions.nearest = nearest;
    solutions.error = "No " + searched + " gives " + goal.formula + ". The nearest value is " +
                      rounded_text(nearest.value) + ", at " + name + " = " + rounded_text(nearest.at) + ".";
    solutions.jumps = !findings.jumps.empty();
    if (solutions.jumps) {
      solutions.error += " It jumps past the target at " + name + " = " + rounded_text(findings.jumps[0]->at) + ".";
    }
  }
}

}  // namespace

Measure height_of(const World& world, const Goal& goal) { return question_of(world, goal).measures.front(); }

Solutions solve(const World& world, const VariedRange& range, const Goal& goal, const RunPlan& plan, Monitor& monitor) {
  const Question question = question_of(world, goal);
  Landscape landscape(world, range, question.measures, plan, monitor);
  Findings findings = question.search(landscape);
  const std::string& name = range.what.name;

  Solutions solutions;
  for (const Probe* probe : landscape.probes()) solutions.runs.push_back(solution_at(*probe));
  std::ranges::sort(findings.solutions, {}, &Probe::at);
  for (const Probe* probe : findings.solutions) {
    if (solutions.found.empty() || !landscape.is_same_place(solutions.found.back().at, probe->at)) {
      solutions.found.push_back(solution_at(*probe));
    }
  }
  findings.stretches.resize(std::min<std::size_t>(findings.stretches.size(), 3));
  for (const auto& [from, to] : findings.stretches) {
    solutions.notes.push_back("The goal is met for every " + name + " " + span_text(from->at, to->at) + ".");
  }
  if (const std::optional<std::string> note = gap_note(landscape, name)) solutions.notes.push_back(*note);
  if (landscape.is_exhausted()) {
    solutions.notes.push_back("The result changes too often with " + name + " to follow it all. Narrow the range.");
  }
  if (solutions.found.empty()) {
    explain_none(landscape, range, goal, findings, solutions);
  } else if (question.search == find_least && findings.stretches.empty()) {
    const double at = solutions.found.front().at;
    if (landscape.is_same_place(at, range.low) || landscape.is_same_place(at, range.high)) {
      solutions.notes.emplace_back("The best value lies at the end of the range. There may be a better one beyond it.");
    }
  }
  monitor.report(1);
  return solutions;
}

}  // namespace fb
