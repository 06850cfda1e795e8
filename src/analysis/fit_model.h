#pragma once

#include <cstddef>
#include <vector>

#include "analysis/fit.h"
#include "analysis/least_squares.h"

namespace fb {

/// One measured value.
struct DataPoint {
  double time = 0;
  double value = 0;
  std::size_t series = 0;
  std::size_t index = 0;  ///< within its series
};

/// A world as a function from shares of the varied ranges to residuals. Any number of threads may evaluate it.
struct FitModel {
  World world;
  std::vector<VariedRange> varied;
  std::vector<Measure> measures;  ///< by series
  std::vector<double> scales;     ///< by series: what its residuals are divided by
  std::size_t step_budget = 0;
  const Monitor* monitor = nullptr;

  /// A range that spans decades is divided by ratios, any other evenly.
  [[nodiscard]] std::vector<double> values_at(const Shares& shares) const;
  /// Where the world's own values lie, brought within the ranges.
  [[nodiscard]] Shares own_shares() const;

  /// Measured minus model at each of `points`, which are in order of time. no_value where the run does not get to.
  [[nodiscard]] std::vector<double> differences(const Shares& shares, const std::vector<DataPoint>& points) const;
  /// The same, scaled, and with a large residual for no_value. It refers to this model and to `points`.
  [[nodiscard]] ResidualFunction residuals_at(const std::vector<DataPoint>& points) const;
};

/// The best few local minima in the whole of the ranges, best first.
std::vector<LocalMinimum> search_ranges(const FitModel& model, const std::vector<DataPoint>& points, Monitor& monitor);

}  // namespace fb
