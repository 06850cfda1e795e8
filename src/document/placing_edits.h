#pragma once

#include "engine/core/system.h"

namespace fb {

// Edits that keep what was meant by where a body starts. Each is given the system of the world as it was before.

/// A body that has lost its placing stays where it was, as it was turned, and moving as it did.
void keep_what_placings_gave(World& world, const System& system);

/// Places a body on a track, at the point nearest to it.
void place_on_track(World& world, const System& system, std::size_t body, std::size_t track);
/// Places it from an end, where it is.
void place_from_end(World& world, const System& system, std::size_t body, const End& end);

/// For a drag that has replaced a body's position, or its velocity, with numbers. Writes them as `earlier` did, if they
/// can be, and moves the sliders that it used. A body that is dropped on a track is placed on it.
/// False if the numbers stand.
bool follow_with_placing(World& world, const System& system, std::size_t body, const Part& earlier);
bool follow_with_speed_and_angle(World& world, const System& system, std::size_t body, const Part& earlier);

}  // namespace fb
