#include <algorithm>
#include <boost/random/sobol.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

#include "analysis/fit_model.h"
#include "numerics/tolerances.h"

// Over many periods, the cost has a narrow valley at the true frequency and a false one for each period gained or lost.
// Over less than a period it has one wide valley. So the search fits the first few points, then twice as many, and so
// on, each time from the best fits so far and from the best of a set of starts that fills the ranges.
namespace fb {
namespace {

constexpr std::size_t most_points_in_window = 240;

std::vector<Shares> spread_starts(const FitModel& model) {
  const std::size_t dimensions = model.varied.size();
  std::vector<Shares> starts{model.own_shares()};
  boost::random::sobol sequence(dimensions);
  while (starts.size() < 64 + 24 * dimensions) {
    Shares& start = starts.emplace_back(dimensions);
    for (double& share : start) share = std::ldexp(static_cast<double>(sequence()), -64);
  }
  return starts;
}

// The first `count` points, thinned unevenly so that no frequency passes for another.
std::vector<DataPoint> window_of(const std::vector<DataPoint>& points, std::size_t count) {
  const std::size_t kept = std::min(count, most_points_in_window);
  std::vector<DataPoint> window;
  for (std::size_t index = 0; index < kept; ++index) {
    const std::size_t from = index * count / kept;
    const std::size_t choices = (index + 1) * count / kept - from;
    const double shift = std::fmod(static_cast<double>(index * index) * std::numbers::phi, 1.0);
    window.push_back(points[from + static_cast<std::size_t>(shift * static_cast<double>(choices))]);
  }
  return window;
}

void keep_best(std::vector<LocalMinimum>& fits, std::size_t count) {
  std::ranges::stable_sort(fits, {}, &LocalMinimum::cost);
  std::vector<LocalMinimum> kept;
  for (const LocalMinimum& fit : fits) {
    const auto is_twin = [&](const LocalMinimum& other) {
      return std::ranges::equal(fit.point, other.point,
                                [](double a, double b) { return std::abs(a - b) < tolerance::same_fit; });
    };
    if (kept.size() < count && std::ranges::none_of(kept, is_twin)) kept.push_back(fit);
  }
  fits = std::move(kept);
}

double cost_of(const std::vector<double>& residuals) {
  return std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
}

}  // namespace

std::vector<LocalMinimum> search_ranges(const FitModel& model, const std::vector<DataPoint>& points, Monitor& monitor) {
  std::vector<std::size_t> counts{points.size()};
  while (counts.front() / 2 >= 2 * model.varied.size() + 3) counts.insert(counts.begin(), counts.front() / 2);
  const std::vector<Shares> starts = spread_starts(model);

  std::vector<LocalMinimum> fits;
  for (const std::size_t count : counts) {
    const std::vector<DataPoint> window = window_of(points, count);
    const ResidualFunction residuals = model.residuals_at(window);
    const double goal = 0.85 * static_cast<double>(count) / static_cast<double>(points.size());

    std::vector<LocalMinimum> fresh(starts.size());
    monitor.for_each(starts.size(), std::lerp(monitor.progress(), goal, 0.3), [&](std::size_t index) {
      fresh[index] = {starts[index], cost_of(residuals(starts[index]))};
    });
    // Short windows are cheap, and it is there that the valleys are chosen.
    const bool early = count == counts.front() || 8 * count <= points.size();
    keep_best(fresh, count == counts.front() ? 16 : early ? 6 : 2);
    keep_best(fits, early ? 8 : 4);
    fits.insert(fits.end(), fresh.begin(), fresh.end());
    monitor.for_each(fits.size(), goal, [&](std::size_t index) {
      fits[index] = descend(residuals, fits[index].point, 12, tolerance::rough_gain);
    });
  }
  keep_best(fits, 3);
  return fits;
}

}  // namespace fb
