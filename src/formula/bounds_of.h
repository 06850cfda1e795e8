#pragma once

#include <span>

#include "formula/expression.h"

namespace fb {

struct ValueRange {
  double low = 0;
  double high = 0;
};

/// An interval that holds, to rounding, every value that a bound formula has while each variable is in its own. It may
/// be far wider than it need be, and is endless where nothing is known.
ValueRange bounds_of(const Expression& bound, std::span<const ValueRange> variables);

}  // namespace fb
