#pragma once

#include "model/world.h"

namespace fb {

inline constexpr int newest_version = 2;

/// The first parameter that has a bare number and a `unit` other than the world's, or null. Version 1 takes that unit
/// for a label. Version 2 reserves it for converting the number.
const Parameter* parameter_in_other_units(const World& world);

/// A world keeps the version of its file until it uses something newer. One with such a label is always version 1.
int version_of(const World& world);

}  // namespace fb
