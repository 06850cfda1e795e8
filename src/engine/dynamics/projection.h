#pragma once

#include <span>
#include <vector>

#include "engine/dynamics/island.h"

// Moves a motion onto its constraints by the least mass-weighted change.
namespace fb {

/// For the drift of one step: every closed contact of these analysed islands is brought back to zero gap and zero
/// parting speed. False if some gap stays large.
bool remove_drift(std::vector<Island>& islands, const Scales& scales, Motion& motion, std::vector<Vec2>& scratch);

/// For gaps of any size. Closed contacts end with zero gap, and open ones with none below zero.
/// Throws RunFailure, naming them, if they contradict each other.
void place_on_constraints(const System& system, std::span<const Contact> contacts, const Scales& scales,
                          Motion& motion);

/// Gives closed contacts zero parting speed, and stuck ones zero slip.
void match_velocities(const System& system, std::span<const Contact> contacts, Motion& motion);

std::vector<Vec2> velocities_of(const Motion& motion);

}  // namespace fb
