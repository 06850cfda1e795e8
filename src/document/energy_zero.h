#pragma once

#include "engine/core/snapshot.h"

namespace fb {

struct System;

/// The height from which the energy bars measure: the view's own, else that of the lowest floor, else 0.
double energy_zero(const System& system);

/// The potential energy, from y = 0, that the bodies would have if each rested on that height.
double potential_at_rest(const System& system, const Snapshot& instant, double zero);

}  // namespace fb
