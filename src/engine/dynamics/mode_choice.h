#pragma once

#include <span>
#include <vector>

#include "engine/collision/trigger.h"
#include "engine/core/scales.h"
#include "engine/solver/complementarity.h"

namespace fb {

enum class Jolt { None, Impact };

/// From velocities: decides which rough contacts slide and which are at rest, and which soft ones bear, and takes out
/// of the motion what is left of the speeds that count as zero. It gives the islands that it used, to be renewed.
Buffer<Island> read_friction_modes(const System& system, const Scales& scales, std::span<const Trigger> triggers,
                                   Jolt jolt, std::vector<Contact>& contacts, Motion& motion);

/// Painlevé's paradox can let a sliding bead press on either side of its wire. The stable side is the one that it would
/// press on without friction, so this starts the search for modes from there.
void press_as_if_smooth(Island& island, std::span<Vec2> accelerations);

/// From forces: decides which of the island's points stay closed and which break loose. `accelerations` come in as
/// applied and, unless there is no solution, go out constrained.
ModeSearch choose_lasting_modes(Island& island, std::span<Vec2> accelerations);

/// The normal force at a point of a solved island, or 0 if that is within rounding of none.
double load_of(const Island& island, const ContactPoint& point);

}  // namespace fb
