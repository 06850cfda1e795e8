#pragma once

#include <algorithm>
#include <span>

#include "formula/expression.h"
#include "numerics/roots.h"

// Samples of a formula's value can miss a pulse, but samples of its parts cannot. Each function has its detail in known
// places: a sine everywhere, exp and tanh near zero, a quotient or a root where its argument vanishes. A stretch is
// resolved if no argument changes by much beside its distance from them. Then, from the leaves of the tree up, every
// part is smooth on the scale of the stretch.
namespace fb {

/// About how many times too long a stretch is. It is resolved if neither is above 1.
struct Undersampling {
  double of_waves = 0;  ///< sines, bells and stairs, of which no trace need show in the samples
  double of_poles = 0;  ///< quotients and roots

  [[nodiscard]] double worst() const { return std::max(of_waves, of_poles); }
  Undersampling& operator|=(Undersampling other) {
    return *this = {std::max(of_waves, other.of_waves), std::max(of_poles, other.of_poles)};
  }
};

/// False for a formula, such as a polynomial, that every stretch resolves.
bool has_detail(const Expression& bound);

/// `variables` holds each slot's samples along the stretch.
Undersampling undersampling_of(const Expression& bound, std::span<const Samples> variables);

}  // namespace fb
