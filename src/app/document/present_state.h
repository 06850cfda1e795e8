#pragma once

#include <cstddef>

#include "engine/snapshot.h"

// Edits that need to know what the engine has made of a world.
namespace fb {

/// Makes `present` the start of the world, keeping rest lengths and cable lengths.
void adopt_as_start(World& world, const Snapshot& present);

/// Writes down the starting velocities that constraints have altered.
void adopt_velocities(World& world, const Snapshot& start);

/// Writes down the rest lengths of the springs on a body, so that moving it stretches them.
void pin_spring_lengths(World& world, const Snapshot& start, std::size_t body);

}  // namespace fb
