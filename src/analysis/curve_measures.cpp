#include "analysis/curve_measures.h"

#include <algorithm>
#include <cmath>

#include "analysis/experiment.h"
#include "formula/expression.h"
#include "model/amount.h"

namespace fb {
namespace {

constexpr std::size_t halvings = 20;

// Richardson's table of one-sided differences, for steps that halve. The entry that agrees best with its neighbours
// is taken (Ridders), so that the long steps may cross an event and the short ones drown in rounding.
double extrapolated_rate(const std::vector<double>& values, double value_now, double longest_step) {
  constexpr std::size_t highest_order = 5;
  double best = no_value;
  double least_error = infinity;
  double scale = 0;
  std::vector<double> above;
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double step = std::ldexp(longest_step, -static_cast<int>(row));
    std::vector<double> entries{(values[row] - value_now) / step};
    const double rounding = 1e-14 * std::abs(value_now / step);
    for (std::size_t order = 1; order <= std::min(row, highest_order); ++order) {
      const double entry =
          entries.back() + (entries.back() - above[order - 1]) / (std::ldexp(1, static_cast<int>(order)) - 1);
      const double error = std::max({std::abs(entry - entries.back()), std::abs(entry - above[order - 1]), rounding});
      entries.push_back(entry);
      if (!(error < least_error)) continue;
      least_error = error;
      best = entry;
    }
    above = std::move(entries);
    if (std::isfinite(values[row]))
      scale = std::max(scale, std::max(std::abs(values[row]), std::abs(value_now)) / std::abs(longest_step));
  }
  if (std::abs(best) <= std::max(10 * least_error, 1e-10 * scale) && least_error <= 1e-7 * scale) return 0;
  return least_error <= 1e-5 * std::abs(best) ? best : no_value;
}

// "in cm" belongs at the end of a formula.
std::string integral_of(const std::string& formula) {
  const Expression tree = parse_condition(formula);
  const bool is_converted = !tree->arguments.empty() && tree->arguments.back()->name.starts_with("in[");
  if (!is_converted) return "integral(" + formula + ")";
  const std::size_t at = formula.rfind("in", formula.rfind(symbol_in_brackets(tree->arguments.back()->name)) - 2);
  return "integral((" + formula.substr(0, at) + ") / (1 " + tree->arguments.back()->name.substr(2) + "))";
}

}  // namespace

std::vector<double> slopes_at(const PlayedRun& run, const CurveFormulas& curves, double time, double start, double span,
                              const Monitor& monitor) {
  std::vector<std::string> formulas = curves.up;
  formulas.push_back(curves.across);
  Replay replay(run, {}, monitor, formulas);
  const bool looks_ahead = time - start < 1e-6 * span;
  const double longest_step = looks_ahead ? span / 64 : -std::min(span / 64, time - start);
  std::vector<std::vector<double>> values(formulas.size(), std::vector<double>(halvings));
  std::vector<double> now(formulas.size());
  const auto read_now = [&] {
    replay.reach(time);
    for (std::size_t index = 0; index < formulas.size(); ++index) now[index] = replay.value(index);
  };
  if (looks_ahead) read_now();
  for (std::size_t turn = 0; turn < halvings; ++turn) {
    const std::size_t row = looks_ahead ? halvings - 1 - turn : turn;
    replay.reach(time + std::ldexp(longest_step, -static_cast<int>(row)));
    for (std::size_t index = 0; index < formulas.size(); ++index) values[index][row] = replay.value(index);
  }
  if (!looks_ahead) read_now();
  const double pace = curves.across == "t" ? 1 : extrapolated_rate(values.back(), now.back(), longest_step);
  std::vector<double> slopes;
  for (std::size_t index = 0; index < curves.up.size(); ++index)
    slopes.push_back(pace != 0 ? extrapolated_rate(values[index], now[index], longest_step) / pace : no_value);
  return slopes;
}

Areas areas_between(const PlayedRun& run, const std::vector<std::string>& up, double from, double until,
                    const Monitor& monitor) {
  std::vector<std::string> integrals(up.size());
  std::ranges::transform(up, integrals.begin(), integral_of);
  Replay replay(run, {}, monitor, integrals);
  Areas areas{std::vector<double>(up.size())};
  replay.reach(from);
  for (std::size_t index = 0; index < up.size(); ++index) areas.values[index] = -replay.value(index);
  const Simulation& ended = replay.reach(until);
  for (std::size_t index = 0; index < up.size(); ++index) areas.values[index] += replay.value(index);
  areas.misses_impacts = std::ranges::any_of(
      ended.warnings(), [](const std::string& warning) { return warning.find("integral(") != std::string::npos; });
  return areas;
}

}  // namespace fb
