#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/dynamics/limits.h"
#include "engine/observe/onset.h"

namespace fb {

/// What happened at one instant.
struct Happenings {
  std::vector<Event> events;
  std::vector<std::string> warnings;
};

/// Takes a run across an event: updates what touches, applies impulses, and chooses the modes that follow.
/// `onset` comes in on its constraints, with its switches already chosen. Throws RunFailure.
void cross_event(const System& system, std::span<const Trigger> triggers, std::span<const Contact> candidates,
                 Onset& onset, Happenings& happenings);

}  // namespace fb
