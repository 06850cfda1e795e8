#pragma once

#include <vector>

#include "engine/collision/trigger.h"
#include "engine/core/scales.h"
#include "engine/dynamics/impulses.h"

namespace fb {

/// One contact being struck.
struct Impact {
  Feature feature;
  Rebound rebound;
};

struct ImpactOutcome {
  std::vector<Impact> impacts;
  std::vector<ContactForce> impulses;  ///< by contact
  Coulomb coulomb = Coulomb::Obeyed;
  std::vector<PartRef> trapping;  ///< elastic contacts that left a moving body no room at all, and so stopped it
};

/// Applies the impulses that keep rigid contacts, all touching, from being entered, and marks as closed those that are
/// then at rest. Contacts that approach at the same instant are solved together with the constraints and tracks that
/// hold the bodies; what they knock into is solved in the next round. Throws RunFailure.
ImpactOutcome resolve_impacts(const System& system, const Scales& scales, std::span<const Trigger> triggers,
                              std::vector<Contact>& contacts, Motion& motion);

}  // namespace fb
