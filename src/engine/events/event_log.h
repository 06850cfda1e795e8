#pragma once

#include <span>
#include <vector>

#include "engine/dynamics/impacts.h"

namespace fb {

/// Appends the events that a user would name, given the sorted contacts on either side of an instant and the impacts in
/// it. Returns how many are landings or collisions.
std::size_t log_events(const System& system, double time, std::span<const Contact> before,
                       std::span<const Impact> impacts, std::span<const Contact> after, std::vector<Event>& events);
/// Appends one for each body that has lost its last contact, if a halt or an action waits for that.
void log_lift_offs(const System& system, double time, std::span<const Contact> before, std::span<const Contact> after,
                   std::vector<Event>& events);

}  // namespace fb
