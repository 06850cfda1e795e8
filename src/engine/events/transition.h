#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/collision/trigger.h"
#include "engine/dynamics/mode_choice.h"
#include "engine/observe/run_state.h"

namespace fb {

/// What happened at one instant.
struct EventReport {
  std::vector<Event> events;
  std::vector<std::string> warnings;
};

/// Takes a run across an event: updates what touches, applies impulses, and chooses the modes that follow.
/// `state` comes in on its constraints, with its switches already chosen; `jolt` says if its velocities have just
/// jumped. Throws RunFailure.
void cross_event(const System& system, std::span<const Trigger> triggers, std::span<const Contact> candidates,
                 RunState& state, EventReport& report, Jolt jolt = Jolt::None);

}  // namespace fb
