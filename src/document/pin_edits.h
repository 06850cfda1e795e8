#pragma once

#include <cstddef>

#include "engine/core/snapshot.h"

// A pin's ends must start together, so these follow an edit of one body. `start` is from before that edit.
namespace fb {

/// After a body has been moved. A mark that its centre is pinned to follows it; any other end of a pin is carried
/// along, with its body.
void carry_pins(World& world, const Snapshot& start, std::size_t body);

/// After a body's angle, spin or marks have changed. From the ground outward, or else from this body, each pinned body
/// gets the position and velocity at which its pin holds.
void close_pins(World& world, const Snapshot& start, std::size_t body);

/// At the end of a drag that began in `earlier`: a mark gets back each formula that gives its new place.
void restore_formulas_of_marks(World& world, const World& earlier);

}  // namespace fb
