#pragma once

#include <QString>

#include "model/world.h"

namespace fb {

// What follows from an edit in a form.
class Document;
class WorldView;

/// Gives each point body the radius that it is drawn with, short of overlapping another, and lifts it clear of
/// surfaces. `world` has the bodies and tracks of the document's.
void give_points_their_drawn_size(World& world, const Document& document, const WorldView& view);

/// After one field of a body has been set: keeps its pins together, and its shape out of the surfaces that it was on.
void follow_body_edit(World& world, const Document& document, std::size_t body, const Field& field);

/// Gives every surface the restitution of the world's collisions.
void share_restitution(World& world);

/// Why the chosen integrator does not suit the world; empty if it does.
QString integrator_warning(const World& world);

}  // namespace fb
