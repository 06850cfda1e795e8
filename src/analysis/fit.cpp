#include "analysis/fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "analysis/error_estimate.h"
#include "analysis/fit_model.h"
#include "analysis/fit_quality.h"
#include "engine/run/run.h"
#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr std::size_t most_varied = 20;

std::vector<DataPoint> points_of(const std::vector<MeasuredSeries>& data) {
  std::vector<DataPoint> points;
  for (std::size_t series = 0; series < data.size(); ++series) {
    for (std::size_t index = 0; index < data[series].times.size(); ++index) {
      points.push_back({data[series].times[index], data[series].values[index], series, index});
    }
  }
  std::ranges::stable_sort(points, {}, &DataPoint::time);
  return points;
}

// Series of one unit share a scale, the root mean square of all their `sizes`, so that among them no weight is added.
std::vector<double> scales_by_unit(const std::vector<std::string>& units,
                                   const std::vector<std::vector<double>>& sizes) {
  std::vector<double> scales;
  for (const std::string& unit : units) {
    std::vector<double> pooled;
    for (std::size_t series = 0; series < units.size(); ++series) {
      if (units[series] == unit) pooled.insert(pooled.end(), sizes[series].begin(), sizes[series].end());
    }
    const double scale = root_mean_square(pooled);
    scales.push_back(scale > 0 && std::isfinite(scale) ? scale : 1);
  }
  return scales;
}

std::vector<std::vector<double>> by_series(const std::vector<MeasuredSeries>& data,
                                           const std::vector<DataPoint>& points, const std::vector<double>& values) {
  std::vector<std::vector<double>> sorted;
  sorted.reserve(data.size());
  for (const MeasuredSeries& series : data) sorted.emplace_back(series.times.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    sorted[points[index].series][points[index].index] = values[index];
  }
  return sorted;
}

// The search needs no more than eight digits, and gives up on values that make the run crawl.
std::vector<LocalMinimum> best_fits(const FitModel& model, const std::vector<DataPoint>& points, Monitor& monitor) {
  FitModel rough = model;
  if (model.world.settings.get(settings_key::integrator) == "auto" &&
      !model.world.settings.has(settings_key::tolerance)) {
    rough.world = at_tolerance(model.world, tolerance::rough_step_error);
    rough.step_budget = 2000 + 20 * points.size();
  }
  std::vector<LocalMinimum> fits = search_ranges(rough, points, monitor);
  if (rough.step_budget != model.step_budget && !std::isfinite(rough.differences(fits[0].point, points).back())) {
    rough.step_budget = model.step_budget;
    fits = search_ranges(rough, points, monitor);
  }
  const double rival = 2 * fits.front().cost;
  std::erase_if(fits, [&](const LocalMinimum& fit) { return fit.cost > rival; });
  monitor.for_each(fits.size(), 0.95, [&](std::size_t index) {
    fits[index] = descend(model.residuals_at(points), fits[index].point, 60, tolerance::fine_gain);
  });
  // Evenly timed rows fit a frequency and its aliases equally well. Then the one nearest the world's own values leads.
  const double least = std::ranges::min(fits, {}, &LocalMinimum::cost).cost;
  const double as_good = least * (1 + 1.0 / static_cast<double>(points.size())) +
                         tolerance::perfect_fit * static_cast<double>(points.size());
  std::erase_if(fits, [&](const LocalMinimum& fit) { return fit.cost > as_good; });
  const Shares own = model.own_shares();
  std::ranges::stable_sort(fits, {}, [&](const LocalMinimum& fit) {
    return std::inner_product(own.begin(), own.end(), fit.point.begin(), 0.0, std::plus(),
                              [](double a, double b) { return (a - b) * (a - b); });
  });
  return fits;
}

// A number that is determined in one valley and has quite another value in the next.
void note_rivals(const FitModel& model, const std::vector<LocalMinimum>& fits, FitResult& result) {
  for (const LocalMinimum& rival : fits) {
    const std::vector<double> values = model.values_at(rival.point);
    for (std::size_t index = 0; index < values.size(); ++index) {
      const VariedRange& range = model.varied[index];
      const double apart = 10 * result.standard_errors[index] + tolerance::same_fit * (range.high - range.low);
      if (std::abs(values[index] - result.values[index]) <= apart) continue;
      result.notes.push_back("The data fit as well with " + range.what.name + " = " + rounded_text(values[index]) +
                             ". Narrow the range, or measure more often.");
      return;
    }
  }
}

std::string failure_text(const FitModel& model, const Shares& shares, const DataPoint& missed) {
  std::string cause = model.measures[missed.series].text + " has no value there.";
  try {
    Experiment experiment(adjusted(model.world, model.varied, model.values_at(shares)), {}, *model.monitor);
    if (!experiment.reach(missed.time, model.step_budget)) {
      cause = experiment.simulation().failure().value_or(Failure{.message = "It takes too many steps."}).message;
    }
  } catch (const InputError& error) {
    cause = error.what();
  }
  return "The model cannot be compared with the measurement at t = " + rounded_text(missed.time) + ". " + cause;
}

void add_standard_errors(const FitModel& model, const std::vector<DataPoint>& points, const LocalMinimum& best,
                         FitResult& result) {
  double size = 0;
  for (const DataPoint& point : points) size = std::hypot(size, point.value / model.scales[point.series]);
  const Shares errors = standard_errors_at(model.residuals_at(points), best, tolerance::no_influence * size);
  for (std::size_t index = 0; index < errors.size(); ++index) {
    Shares below = best.point;
    Shares above = best.point;
    below[index] = std::max(below[index] - tolerance::slope_step, 0.0);
    above[index] = std::min(above[index] + tolerance::slope_step, 1.0);
    const double slope =
        (model.values_at(above)[index] - model.values_at(below)[index]) / (above[index] - below[index]);
    result.standard_errors.push_back(slope * errors[index]);
    const std::string& name = model.varied[index].what.name;
    if (errors[index] > 1) {
      result.notes.push_back("The data do not determine " + name + ". Leave it fixed, or match another column.");
    } else if (std::min(best.point[index], 1 - best.point[index]) <
               tolerance::at_a_bound + tolerance::at_a_bound_by_error * errors[index]) {
      result.notes.push_back(name + " lies at the end of its range. A wider range may fit better.");
    }
  }
}

void check_request(const std::vector<DataPoint>& points, const std::vector<VariedRange>& varied, double start) {
  check_ranges(varied);
  if (varied.size() > most_varied)
    throw InputError("A fit varies " + std::to_string(most_varied) + " numbers at most.");
  if (points.size() <= varied.size()) {
    throw InputError("A fit needs more measurements than it varies numbers. There are " +
                     std::to_string(points.size()) + ".");
  }
  if (points.front().time < start) {
    throw InputError("The measurements begin before the world does, at t = " + exact_text(start) + ".");
  }
}

}  // namespace

FitResult fit(const World& world, const std::vector<MeasuredSeries>& data, const std::vector<VariedRange>& varied,
              Monitor& monitor) {
  FitModel model{.world = world, .varied = varied, .monitor = &monitor};
  std::vector<std::vector<double>> swings;
  for (const MeasuredSeries& series : data) {
    model.measures.emplace_back(series.formula);
    swings.push_back(about_their_mean(series.values));
  }
  Experiment start(world, model.measures, monitor);
  const std::vector<DataPoint> points = points_of(data);
  check_request(points, varied, start.simulation().time());
  model.step_budget = 10 * step_limit(start.simulation().system());
  std::vector<std::string> units;
  for (std::size_t series = 0; series < data.size(); ++series) units.push_back(start.quantity(series).unit());
  model.scales = scales_by_unit(units, swings);

  const bool has_one_unit = std::ranges::count(units, units[0]) == std::ssize(units);

  const std::vector<LocalMinimum> fits =
      varied.empty() ? std::vector<LocalMinimum>(1) : best_fits(model, points, monitor);
  LocalMinimum best = fits.front();
  // Metres cannot be weighed against newtons, so each unit counts by the scatter that is left in it.
  for (int round = 0; round < 2 && !varied.empty() && !has_one_unit; ++round) {
    model.scales = scales_by_unit(units, by_series(data, points, model.differences(best.point, points)));
    best = descend(model.residuals_at(points), best.point, 30, tolerance::fine_gain);
  }

  const std::vector<double> differences = model.differences(best.point, points);
  const auto missed = std::ranges::find_if_not(differences, [](double value) { return std::isfinite(value); });
  if (missed != differences.end()) {
    return {.error = failure_text(model, best.point, points[missed - differences.begin()])};
  }
  FitResult result{.values = model.values_at(best.point),
                   .residuals = by_series(data, points, differences),
                   .rms = root_mean_square(differences),
                   .unit = has_one_unit ? units[0] : ""};
  if (!varied.empty()) add_standard_errors(model, points, best, result);
  if (has_one_unit) note_rivals(model, fits, result);
  if (!varied.empty()) note_poor_fits(data, units, result);
  monitor.report(1);
  return result;
}

}  // namespace fb
