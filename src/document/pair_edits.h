#pragma once

#include "model/world.h"

// The exceptions that two bodies make to the way that things collide.
namespace fb {

/// Whether the world says so of these two.
bool passes_through(const World& world, const std::string& first, const std::string& second);

/// Takes the place of any exception for the same two.  It turns collisions on.
void set_pair_rule(World& world, const PairRule& rule);

}  // namespace fb
