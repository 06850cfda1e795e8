#pragma once

#include "engine/events/transition.h"
#include "engine/observe/observation.h"

namespace fb {

/// Fires the actions of one instant, and those that they set off, in rounds. Each round goes in the order of the
/// world's list. `before` is what was seen as the instant came, and `due` are those whose conditions came true then.
/// `state` and `report` come in past the instant's other events. What cannot be done becomes the state's failure.
void fire_actions(Observation& before, const std::vector<std::size_t>& due, RunState& state, EventReport& report);

/// After the first step that takes time: the actions whose conditions have held since the `start`, and so never came
/// true.
void warn_of_actions_passed_over(Observation& start, std::span<const ActionWatch> watches,
                                 std::vector<std::string>& warnings);

std::string lost_bounce_warning(const System& system, std::size_t action);

}  // namespace fb
