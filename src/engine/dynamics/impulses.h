#pragma once

#include <span>
#include <vector>

#include "engine/dynamics/islands.h"

// The impulses of contact points that act at one time.
namespace fb {

enum class Coulomb { Obeyed, Broken };

/// The point as an impulse sees it: no biases, kinetic friction, and free to end up slipping either way.
ContactPoint for_impulse(ContactPoint point);

/// Applies the impulses after which each point parts at least as fast as minus its normal bias. With friction, or
/// several points, Newton's law can add energy or have no solution; the biases are then lowered together until it does
/// not. Throws RunFailure if a prescribed body leaves no motion possible.
Coulomb apply_impulses(std::span<const Contact> contacts, Island& island, std::span<Vec2> velocities);

/// Stops whatever approaches, as if each point also bore a lasting impulse: its `preload`, in the island's order. A
/// point then lets go only under a pull that is greater.
Coulomb stop_approaches(std::span<const Contact> contacts, Island& island, std::span<const double> preloads,
                        std::span<Vec2> velocities);

/// Where sliding friction would need an infinite force (Painlevé's paradox), stops the sliding with an impulse.
/// False if no such impulse exists.
bool jam(const Island& island, Motion& motion, std::span<ContactForce> impulses);

/// Adds those of an island that has just been solved for impulses to the sums, which are by contact.
void add_impulses(const Island& island, std::span<ContactForce> impulses);

std::vector<Vec2> velocities_of(const Motion& motion);

}  // namespace fb
