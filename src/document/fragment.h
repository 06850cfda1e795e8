#pragma once

#include <functional>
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

/// Renames those of its parts whose names `world` has.
void free_part_names(const World& world, World& fragment);

/// Gives a body that is about to join a world a colour, if it has none.
using BodyColorer = std::function<void(const World& world, Part& body)>;

/// Adds the parts under free names, and the parameters that `world` lacks. Returns the first body, else the first part.
/// Throws InputError if there are none, or too many.
PartRef paste_fragment(World& world, World fragment, const BodyColorer& give_color);

[[nodiscard]] bool compiles(const World& world);

}  // namespace fb
