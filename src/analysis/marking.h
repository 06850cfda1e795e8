#pragma once

#include <string>

#include "analysis/worksheet.h"

namespace fb {

enum class Marking {
  Right,
  WrongSign,
  WrongUnit,  ///< the number would be right in another usual unit
  Wrong,
};

/// What a student typed, in the unit of the key: "3,5", "12 km/h", "30°", "2×10^3". A bare number is in that unit.
/// Throws InputError for anything else, and for a unit of another kind.
double value_of_prediction(std::string typed, const KeyAnswer& key);

Marking mark(double predicted, const KeyAnswer& key);

/// By shape alone, as a sketch has no scale. Its heights lie from −1 to 1, at the times of the curve's values.
Marking mark_sketch(const std::vector<double>& heights, const std::vector<double>& curve);

}  // namespace fb
