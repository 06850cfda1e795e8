#pragma once

#include <cstddef>

#include <span>
#include "engine/core/events.h"
#include "engine/core/snapshot.h"

// Edits that need to know what the engine has made of a world.
namespace fb {

/// False once the run holds more than a start can say: what actions have cut, set, marked or counted, or fuel that is
/// burnt.
bool can_start_from(const World& world, const Snapshot& start, const Snapshot& present, std::span<const Event> events);
/// Makes `present` the start of the world, keeping rest lengths and cable lengths.
void adopt_as_start(World& world, const Snapshot& start, const Snapshot& present);

/// Writes down the starting velocities that constraints have altered.
void adopt_velocities(World& world, const Snapshot& start);

/// If one of these ends is a prescribed body, gives its starting velocity to those that move freely.
void share_prescribed_velocity(World& world, const Snapshot& start, const Ends& ends);

/// Writes down the rest lengths of the springs on a body, so that moving it stretches them.
void pin_spring_lengths(World& world, const Snapshot& start, std::size_t body);

}  // namespace fb
