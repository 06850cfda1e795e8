#pragma once

#include "model/descriptor.h"

namespace fb {

/// Throws InputError, giving the rule, unless `value` is within `bounds`.
void check_bounds(double value, Bounds bounds);

}  // namespace fb
