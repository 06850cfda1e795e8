#include "model/bounds.h"

#include <cmath>

#include "formula/input_error.h"
#include "formula/text.h"

namespace fb {

void check_bounds(double value, Bounds bounds) {
  const auto require = [value](bool holds, const std::string& rule) {
    if (!holds) throw InputError("It must be " + rule + ", but is " + rounded_text(value) + ".");
  };
  switch (bounds) {
    case Bounds::Any: break;
    case Bounds::Positive: require(value > 0, "greater than 0"); break;
    case Bounds::NotNegative: require(value >= 0, "0 or more"); break;
    case Bounds::ZeroToOne: require(value >= 0 && value <= 1, "from 0 to 1"); break;
    case Bounds::Count: require(value >= 1 && value <= 1e15 && value == std::floor(value), "a whole number from 1");
  }
}

}  // namespace fb
