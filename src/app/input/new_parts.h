#pragma once

#include <QString>
#include <optional>
#include <vector>

#include "app/input/drag.h"
#include "model/world.h"

// The parts that tools and menus make, with first values that give a motion worth watching.
namespace fb {

Part new_body(Vec2 position);
Part new_pulley(Vec2 position);
/// `tool` is Spring, Rod or Cable. `rate` is the playback's, so that a spring swings about once a second on screen.
Part new_link(const World& world, Tool tool, const Ends& ends, double rate);
/// A straight surface that faces up.
Part new_ramp(Vec2 from, Vec2 to);
Part new_floor(double height);
Part new_constant_force(const Part& body, Vec2 force);

/// Adds a part as one edit and selects it.
std::optional<InputError> add_and_select(Document& document, const Part& part);

}  // namespace fb
