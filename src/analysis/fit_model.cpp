#include "analysis/fit_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fb {
namespace {

bool spans_decades(const VariedRange& range) { return range.low > 0 && range.high > 30 * range.low; }

}  // namespace

std::vector<double> FitModel::values_at(const Shares& shares) const {
  std::vector<double> values(shares.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const auto& [what, low, high] = varied[index];
    const double share = shares[index];
    const double value = spans_decades(varied[index]) ? low * std::pow(high / low, share) : std::lerp(low, high, share);
    values[index] = std::clamp(value, low, high);
  }
  return values;
}

Shares FitModel::own_shares() const {
  Shares shares;
  for (const VariedRange& range : varied) {
    const auto& [what, low, high] = range;
    const double value = std::clamp(what.value.value_or(std::midpoint(low, high)), low, high);
    shares.push_back(spans_decades(range) ? std::log(value / low) / std::log(high / low)
                                          : (value - low) / (high - low));
  }
  return shares;
}

std::vector<double> FitModel::differences(const Shares& shares, const std::vector<DataPoint>& points) const {
  std::vector<double> all(points.size(), no_value);
  try {
    Experiment experiment(adjusted(world, varied, values_at(shares)), measures, *monitor);
    for (std::size_t index = 0; index < points.size() && experiment.reach(points[index].time, step_budget); ++index) {
      all[index] = points[index].value - experiment.value(points[index].series);
    }
  } catch (const InputError&) {
    return all;  // these values make no valid world
  }
  return all;
}

ResidualFunction FitModel::residuals_at(const std::vector<DataPoint>& points) const {
  return [this, &points](const Shares& shares) {
    constexpr double unreached = 1e6;
    std::vector<double> residuals = differences(shares, points);
    for (std::size_t index = 0; index < points.size(); ++index) {
      const double scaled = residuals[index] / scales[points[index].series];
      residuals[index] = std::isfinite(scaled) ? std::clamp(scaled, -1e100, 1e100) : unreached;
    }
    return residuals;
  };
}

}  // namespace fb
