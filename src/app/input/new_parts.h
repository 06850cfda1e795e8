#pragma once

#include <QString>
#include <optional>
#include <vector>

#include <functional>
#include "app/input/drag.h"
#include "app/view/scene.h"
#include "model/world.h"

// The parts that tools and menus make, with first values that give a motion worth watching.
namespace fb {

/// At a size that suits the zoom, and named after its form. It has no position yet.
Part new_body(const Scene& scene, BodyForm form);
Part new_point(Vec2 position);
Part new_pulley(Vec2 position);
/// `tool` is Spring, Rod or Cable. `rate` is the playback's, so that a spring swings about once a second on screen.
Part new_link(const World& world, Tool tool, const Ends& ends, double rate);
/// Attractions between two bodies `distance` apart, which draw them together in about a second on screen.
Part new_inverse_square(const World& world, const Ends& ends, double distance, double rate);
Part new_central_force(const World& world, const Ends& ends, double rate);
/// An upright free spring, `length` long.
Part new_launcher(Vec2 anchor, double length, double rate);
/// A parabola with its lowest point at `bottom`, which rises by `size` within `size` to each side.
Part new_curve(Vec2 bottom, double size);
Part new_floor(double height);
Part new_constant_force(const std::string& body_or_mark, Vec2 force);

/// The first of "rod1", "rod2", … that is free.
std::string numbered_name(const World& world, const std::string& stem);
/// The first of "cart", "cart2", … that is free.
std::string noun_name(const World& world, const std::string& noun);

/// Gives a body the colour that the fewest of the world's bodies have.
void give_free_color(const World& world, Part& body);

/// Adds a part as one edit and selects it. A body gets a free colour. Bodies tied to a prescribed one get its velocity.
/// `place` writes where a body is; without it, one that touches a track is placed on that.
std::optional<InputError> add_and_select(Document& document, const Part& part,
                                         const std::function<void(World&, std::size_t body)>& place = {});

}  // namespace fb
