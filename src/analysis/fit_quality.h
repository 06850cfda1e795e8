#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/fit.h"

namespace fb {

double root_mean_square(std::span<const double> values);
std::vector<double> about_their_mean(std::vector<double> values);

/// Adds a note on each series whose residuals are much of its swing, and are neither noise nor rounding.
void note_poor_fits(const std::vector<MeasuredSeries>& data, const std::vector<std::string>& units, FitResult& result);

}  // namespace fb
