#pragma once

#include <memory>
#include "engine/core/constraint.h"
#include "engine/core/force.h"

namespace fb {

/// A constraint that is cut, or not yet joined. It has no rows, and its forces read as zero.
std::unique_ptr<const Constraint> released(std::unique_ptr<const Constraint> law);

/// A force as it would be at this time if nothing moved.
std::unique_ptr<const Force> held_still(std::unique_ptr<const Force> law, double time);

}  // namespace fb
