#pragma once

#include "model/world.h"

namespace fb {

/// `wanted`, or that with a number after it if the world or the formula language already uses it.
std::string free_parameter_name(const World& world, const std::string& wanted);

/// A parameter to stand in a field, named by the field's usual symbol and with a range that suits `value`. `axis` is
/// "x" or "y" for half of a point.
Parameter new_parameter(const World& world, const Part& part, const Field& field, std::string_view axis,
                        const Scalar& value);

}  // namespace fb
