#pragma once

#include <optional>

#include "geometry/vec2.h"
#include "model/world.h"

// A fragment is a small world that holds what was copied, and so travels as the text of a world file.
namespace fb {

/// A body with the forces and links that need no other body; a link or force with its bodies; a track with the bodies
/// that it names. The parameters that they use come too. Anything else stands for all the parts of the world.
World fragment_of(const World& world, std::optional<PartRef> part);

/// Moves everything, keeping formulas.
void shift_parts(World& fragment, Vec2 offset);

/// Adds the parts under free names, and the parameters that `world` lacks. Returns the first body, else the first part.
/// Throws InputError if there are none, or too many.
PartRef paste_fragment(World& world, World fragment);

[[nodiscard]] bool compiles(const World& world);

/// Gives a body the colour that the fewest of the world's bodies have.
void give_free_color(const World& world, Part& body);

}  // namespace fb
