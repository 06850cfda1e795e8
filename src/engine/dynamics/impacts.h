#pragma once

#include <vector>

#include "engine/dynamics/limits.h"
#include "engine/dynamics/pivoting.h"

namespace fb {

/// One contact being struck.
struct Impact {
  Contact contact;
  Rebound rebound;
};

struct ImpactOutcome {
  std::vector<Impact> impacts;
  Coulomb coulomb = Coulomb::Solved;
};

/// Applies the impulses that keep rigid contacts, all touching, from being entered, and marks as closed those that are
/// then at rest. Contacts that approach at the same instant are solved together with the rods, cables and tracks that
/// hold the bodies; what they knock into is solved in the next round.
ImpactOutcome resolve_impacts(const System& system, const Scales& scales, std::span<const Trigger> triggers,
                              std::vector<Contact>& contacts, Motion& motion);

/// Where sliding friction would need an infinite force (Painlevé's paradox), stops the sliding with an impulse.
/// False if no such impulse exists.
bool jam(const System& system, const Island& island, Motion& motion);

}  // namespace fb
