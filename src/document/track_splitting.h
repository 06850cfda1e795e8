#pragma once

#include "model/world.h"

namespace fb {

/// Whether it is several lines and arcs that would act the same as tracks of their own: no loop, and nothing that a
/// slider or a pulley's placing depends on.
bool can_split_track(const World& world, std::size_t track);

/// Makes each of them a track, so that each can have its own friction. The first keeps the name, and bodies stay put.
void split_track(World& world, std::size_t track);

}  // namespace fb
