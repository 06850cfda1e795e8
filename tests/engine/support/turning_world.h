#pragma once

#include "engine/support/random_world.h"

namespace fb {

/// Up to four shapes of every kind, with pins, welds, ropes and springs, over a ground or alone in space. Only a world
/// in space is turned by `turn`.
RandomWorld random_turning_world(std::uint32_t seed, const Variation& variation, double turn = 0);

}  // namespace fb
