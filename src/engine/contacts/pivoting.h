#pragma once

#include <span>

#include "engine/contacts/island.h"

namespace fb {

/// Chooses open or closed, and stuck or at the limit, for all the contacts of an island together, starting from the
/// modes that they have, so that no contact pulls, none is entered, and friction is within its limit or opposes slip.
/// Sliding contacts keep their direction and soft ones their mode. On success u is solved; on failure it is as given.
[[nodiscard]] bool pivot_to_solution(Island& island, std::span<Vec2> u);

/// The same, but never giving up on friction: if Coulomb's law has no solution that can be found, friction is weakened
/// until there is one. Without friction the problem is convex, and fails only if rigid constraints contradict each
/// other.
[[nodiscard]] bool pivot_with_weaker_friction(Island& island, std::span<Vec2> u);

}  // namespace fb
