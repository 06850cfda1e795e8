#pragma once

#include "engine/observe/run_state.h"

namespace fb {

// The impulses that actions give. Whatever holds a body answers at once, and takes nothing that counts as lost in an
// impact.

/// Each setting with its value.
using NewVelocities = std::vector<std::pair<const VelocitySetting*, double>>;

void set_velocities(const System& system, PartRef action, const NewVelocities& settings, RunState& state);
void give_kick(const System& system, PartRef action, const Kick& kick, RunState& state);
/// Throws InputError if no impulse meets its goal.
void give_burst(const System& system, PartRef action, const Burst& burst, RunState& state);

}  // namespace fb
