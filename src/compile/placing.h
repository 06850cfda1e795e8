#pragma once

#include "engine/core/system.h"

namespace fb {

/// Once the bodies have their shapes and paths: works out the positions and velocities that are given by intent. Throws
/// InputError.
void place_bodies(System& system);

}  // namespace fb
