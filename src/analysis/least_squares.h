#pragma once

#include <functional>
#include <vector>

// Least squares over the unit cube, in which each coordinate is a share of one number's range.
namespace fb {

using Shares = std::vector<double>;
/// Always as many, always finite, and no fewer than there are coordinates.
using ResidualFunction = std::function<std::vector<double>(const Shares&)>;

struct LocalMinimum {
  Shares point;
  double cost = 0;  ///< the sum of the squared residuals
};

/// Levenberg–Marquardt from `start`, until a step gains less than the share `gain` of the cost.
LocalMinimum descend(const ResidualFunction& residuals, const Shares& start, int most_steps, double gain);

/// The square roots of the diagonal of s²(JᵀJ)⁻¹, with s² = cost / (n − p). Infinite for a coordinate that the data
/// cannot tell from others, or whose whole range moves the residuals by less than `negligible`.
Shares standard_errors_at(const ResidualFunction& residuals, const LocalMinimum& minimum, double negligible);

}  // namespace fb
