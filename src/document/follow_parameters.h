#pragma once

#include <cstddef>

#include "model/world.h"

namespace fb {

/// Gives a parameter a value in the world's units, written to so many digits in its own.
void give_value(World& world, const std::string& name, double value, int digits);

/// A number as a user would type it: an angle in degrees.
Scalar as_typed(double value, Dimension unit);
/// The parameter that a formula is, alone or with a sign and a number, as in "180° - θ". Empty if there is none.
std::string lone_parameter(const World& world, const Scalar& scalar);
/// What takes the place of `was` when a drag makes it `value`. A parameter stays, and its slider follows.
Scalar dragged_to(World& world, const Scalar& was, double value, Dimension unit);

/// For a position or velocity that was given by the formulas `was`, and that a drag has just replaced with numbers.
/// Parameters that nothing uses now would still show as sliders, with the wrong values. So they take the values that
/// give the new numbers, and the formulas come back; or, if no values do, they are removed.
void follow_with_parameters(World& world, std::size_t body, Key<Point> key, const Point& was);

}  // namespace fb
