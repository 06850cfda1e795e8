#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/dynamics/impacts.h"
#include "engine/observe/run_state.h"

// What a user should be told about the tracks while a run goes on.
namespace fb {

std::string passage_warning(const System& system, std::size_t track);

/// Adds to the state what bodies have just lost in riding round corners, and warns once that is a real share.
/// `before` holds the contacts from before these impacts.
void warn_of_corners(const System& system, std::span<const Contact> before, std::span<const Impact> impacts,
                     RunState& state, std::vector<std::string>& warnings);

}  // namespace fb
