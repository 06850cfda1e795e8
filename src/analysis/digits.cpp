#include "analysis/digits.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "formula/text.h"

namespace fb {

double rounded_to(double value, int digits) {
  const std::string text = rounded_text(value, digits);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

int digits_that_hold(double value, double error, int most) {
  if (!(error > 0) || !std::isfinite(value)) return most;
  if (error >= std::abs(value)) return 0;
  // The last digit shown is off by one at most.
  const double digits = std::floor(std::log10(std::abs(value))) - std::ceil(std::log10(error)) + 1;
  return static_cast<int>(std::clamp<double>(digits, 1, most));
}

}  // namespace fb
