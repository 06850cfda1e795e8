#pragma once

#include <span>

#include "engine/collision/contact.h"
#include "engine/core/scales.h"

namespace fb {

enum class Placing {
  Exactly,
  IfAmiss,  ///< an island whose gaps are nearly right is left to the projection at the end of the next step
};

/// Moves a motion onto its constraints by the least mass-weighted change, for gaps of any size. Closed contacts end
/// with zero gap, and open ones with none below zero. Throws RunFailure, naming them, if they contradict each other.
void place_on_constraints(const System& system, std::span<const Contact> contacts, const Scales& scales,
                          Placing placing, Motion& motion);

}  // namespace fb
