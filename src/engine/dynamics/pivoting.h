#pragma once

#include <span>

#include "engine/dynamics/island.h"

namespace fb {

/// Chooses open or closed, and stuck or at the limit, for all the contacts of an island together, starting from the
/// modes that they have, so that no contact pulls, none is entered, and friction is within its limit or opposes slip.
/// Sliding contacts keep their direction and soft ones their mode. On success u is solved; on failure it is as given.
[[nodiscard]] bool pivot_to_solution(Island& island, std::span<Vec2> u);

/// Whether no rigid contact is broken by u. Rows that contradict each other are only solved as well as they can be.
[[nodiscard]] bool is_met(const Island& island, std::span<const Vec2> u);

enum class Coulomb { Solved, Unsolved };

/// The last resort: if Coulomb's law has no solution that can be found, friction is weakened until there is one.
/// Without friction the problem is convex. Throws RunFailure if even that has none, or if a prescribed body is shown to
/// be driving against a wedge.
Coulomb solve_at_any_cost(const System& system, Island& island, std::span<Vec2> u);

}  // namespace fb
