#include "analysis/fit_quality.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "numerics/tolerances.h"

namespace fb {
namespace {

// Σ rᵢ rᵢ₊ₖ / Σ rᵢ², which for n rows of noise is 0 ± 1/√n.
double autocorrelation(const std::vector<double>& residuals, std::ptrdiff_t lag) {
  return std::inner_product(residuals.begin() + lag, residuals.end(), residuals.begin(), 0.0) /
         std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
}

// Noise has no trend, no rhythm and no one row that stands out. A few rows cannot show that.
bool is_noise(const std::vector<double>& residuals) {
  constexpr std::size_t fewest_rows = 8;
  constexpr std::ptrdiff_t lags = 3;
  if (residuals.size() < fewest_rows) return false;
  for (std::ptrdiff_t lag = 1; lag <= lags; ++lag) {
    if (std::abs(autocorrelation(residuals, lag)) > tolerance::pattern_in_noise) return false;
  }
  const double sum = std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
  return std::ranges::all_of(residuals, [&](double each) { return each * each <= tolerance::pattern_in_noise * sum; });
}

bool has_a_trend(const std::vector<double>& residuals) {
  const double by_chance = tolerance::chance_pattern / std::sqrt(static_cast<double>(residuals.size()));
  return autocorrelation(residuals, 1) > std::max(tolerance::pattern_in_noise, by_chance);
}

// The step of an instrument whose reading only flickers in its last digit, or else 0.
double flicker(std::vector<double> values) {
  constexpr std::size_t most_readings = 3;
  const std::size_t rows = values.size();
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const bool flickers = values.size() > 1 && values.size() <= most_readings && 2 * values.size() <= rows;
  return flickers ? (values.back() - values.front()) / static_cast<double>(values.size() - 1) : 0;
}

// `widest_swing` is that of any series in its unit.
bool is_poor(const std::vector<double>& values, const std::vector<double>& residuals, double widest_swing) {
  const double rms = root_mean_square(residuals);
  const double size = root_mean_square(values);
  const double good =
      std::max({tolerance::good_fit * root_mean_square(about_their_mean(values)),
                tolerance::good_fit_beside_others * widest_swing, tolerance::steady_data * (size > 0 ? size : 1)});
  if (rms <= good || is_noise(residuals)) return false;
  return rms > tolerance::slight_scatter * size || (rms > flicker(values) && has_a_trend(residuals));
}

}  // namespace

double root_mean_square(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += value * value;
  return std::sqrt(sum / static_cast<double>(std::max<std::size_t>(values.size(), 1)));
}

std::vector<double> about_their_mean(std::vector<double> values) {
  double mean = 0;
  for (const double value : values) mean += value / static_cast<double>(values.size());
  for (double& value : values) value -= mean;
  return values;
}

void note_poor_fits(const std::vector<MeasuredSeries>& data, const std::vector<std::string>& units, FitResult& result) {
  std::map<std::string, double> widest_swings;
  for (std::size_t series = 0; series < data.size(); ++series) {
    double& widest = widest_swings[units[series]];
    widest = std::max(widest, root_mean_square(about_their_mean(data[series].values)));
  }
  for (std::size_t series = 0; series < data.size(); ++series) {
    if (!is_poor(data[series].values, result.residuals[series], widest_swings[units[series]])) continue;
    result.notes.push_back("The best fit of " + data[series].formula +
                           " is poor. Check the ranges, and the origin, signs and units of the table.");
  }
}

}  // namespace fb
