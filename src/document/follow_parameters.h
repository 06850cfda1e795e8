#pragma once

#include <cstddef>

#include "model/world.h"

namespace fb {

/// Gives a parameter a value in the world's units, written to so many digits in its own.
void give_value(World& world, const std::string& name, double value, int digits);

/// For a position or velocity that was given by the formulas `was`, and that a drag has just replaced with numbers.
/// Parameters that nothing uses now would still show as sliders, with the wrong values. So they take the values that
/// give the new numbers, and the formulas come back; or, if no values do, they are removed.
void follow_with_parameters(World& world, std::size_t body, Key<Point> key, const Point& was);

}  // namespace fb
