#include "analysis/digits.h"

#include <algorithm>
#include <cmath>

namespace fb {

int digits_that_hold(double value, double error, int most) {
  if (!(error > 0) || !std::isfinite(value)) return most;
  if (error >= std::abs(value)) return 0;
  // The last digit shown is off by one at most.
  const double digits = std::floor(std::log10(std::abs(value))) - std::ceil(std::log10(error)) + 1;
  return static_cast<int>(std::clamp<double>(digits, 1, most));
}

}  // namespace fb
