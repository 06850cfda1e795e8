#pragma once

#include <span>
#include <vector>

#include "engine/core/scales.h"
#include "engine/dynamics/islands.h"

// Moves a motion onto its constraints by the least mass-weighted change.
namespace fb {

/// For the drift of one step: every point of an analysed island is brought back to zero gap and zero parting speed.
/// False if some gap stays large.
bool remove_drift(std::span<const Contact> contacts, Island& island, const Scales& scales, Motion& motion,
                  std::vector<Vec2>& scratch);

/// Gives closed contacts zero parting speed, and stuck ones zero slip.
void match_velocities(const System& system, std::span<const Contact> contacts, Motion& motion);
/// The same, with islands that it renews.
void match_velocities(const System& system, std::span<const Contact> contacts, Motion& motion, Buffer<Island>& islands);

}  // namespace fb
