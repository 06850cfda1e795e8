#include "analysis/clock_halts.h"

#include <algorithm>
#include <cmath>

#include "engine/core/system.h"

namespace fb {
namespace {

// When a condition that is linear in t, and reads nothing else that changes, next becomes true. Infinite if unknown.
double time_of_condition(const System& system, const Expression& condition, double now) {
  using enum Operation;
  const Operation relation = condition->operation;
  const std::vector<Expression>& sides = condition->arguments;
  if (relation == Or) {
    return std::min(time_of_condition(system, sides[0], now), time_of_condition(system, sides[1], now));
  }
  const auto is_clock_or_constant = [&](const Expression& name) {
    return name->name.find_first_of(".(") == std::string::npos && !system.live_parameters.contains(name->name);
  };
  if (relation < Less || relation > Equal || !std::ranges::all_of(names_in(condition), is_clock_or_constant))
    return infinity;
  const auto difference_at = [&](const Expression& time) {
    const Scope scope = [&](const std::string& name) {
      return name == "t" ? std::optional(time) : system.parameters.scope()(name);
    };
    return bind_names(combine(Subtract, {sides[0], sides[1]}), "", scope);
  };
  const Expression slope = derivative(difference_at(variable(0)), 0);
  if (slope->operation != Number || slope->number == 0) return infinity;
  const bool needs_a_rise = relation == Greater || relation == GreaterOrEqual;
  if (relation != Equal && needs_a_rise != (slope->number > 0)) return infinity;
  const double wait = -difference_at(number(now))->number / slope->number;
  return wait > 0 ? now + wait : infinity;
}

}  // namespace

std::optional<double> time_beyond_a_clock_halt(const Simulation& simulation) {
  const System& system = simulation.system();
  const double now = simulation.time();
  double soonest = infinity;
  for (std::size_t index = 0; index < system.halts.size(); ++index) {
    if (!system.halts[index].gap || system.halts[index].count != 1) continue;
    const Expression condition = parse_condition(system.halts[index].gap->formula());
    soonest = std::min(soonest, time_of_condition(system, condition, now));
  }
  const double beyond = soonest + (soonest - now);
  return beyond < end_of_time ? std::optional(beyond) : std::nullopt;
}

RunEnd run_patiently(Simulation& simulation, std::optional<double> until, const std::atomic<bool>* cancel) {
  if (const std::optional<double> beyond = until ? std::nullopt : time_beyond_a_clock_halt(simulation)) {
    if (RunEnd end = run_to_end(simulation, beyond, cancel); end.status != RunStatus::Finished) return end;
  }
  return run_to_end(simulation, until, cancel);
}

}  // namespace fb
