#include "document/round_numbers.h"

#include <QByteArray>
#include <cmath>

namespace fb {

double without_rounding_error(double value) { return QByteArray::number(value, 'g', 14).toDouble() + 0.0; }

double round_down(double value) {
  const double nudged = value * (1 + 1e-12);
  const double decade = std::pow(10.0, std::floor(std::log10(nudged)));
  for (const double digit : {5.0, 2.0}) {
    if (digit * decade <= nudged) return without_rounding_error(digit * decade);
  }
  return without_rounding_error(decade);
}

double snap_to(double value, double step) { return without_rounding_error(std::round(value / step) * step); }

}  // namespace fb
