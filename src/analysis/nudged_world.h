#pragma once

#include <cstddef>
#include <map>

#include "analysis/event_record.h"
#include "model/world.h"

namespace fb {

/// The number as it might have been rounded: a few last bits away, in a direction that `pattern` chooses. Equal numbers
/// stay equal and opposite ones opposite, so what is typed alike still fits. A whole number is exact, and stays.
double nudged(double number, unsigned pattern);

/// The world with its parameters and fields nudged. Coordinates are, even if whole: each step rounds them anew.
World nudged(World world, unsigned pattern);

/// The world with every restitution lower by this share of itself.
World with_duller_bounces(World world, double share);

/// An impact is found a little late, the more so after a longer run-up. In this world discs are smaller by as
/// much, and points start as much further from what they hit.
World with_later_impacts(World world, const std::map<std::size_t, Lateness>& latenesses);

}  // namespace fb
