#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/dynamics/impacts.h"
#include "engine/observe/run_state.h"

// What a user should be told about tracks and paths that look misused.
namespace fb {

/// At the start: ends that all but meet, with a body that could slip between.
void warn_of_loose_tracks(const System& system, std::vector<std::string>& warnings);

/// A prescribed body that is somewhere else after an event carries or passes others without any force.
void warn_of_jumping_paths(const System& system, const Motion& before, const RunState& after,
                           std::vector<std::string>& warnings);

std::string passage_warning(const System& system, const std::vector<PartRef>& bodies, std::size_t track);

/// Adds to the state what bodies have just lost in riding round corners, and warns once that is a real share,
/// or if one has met a step too small to be meant.
/// `before` holds the contacts from before these impacts.
void warn_of_corners(const System& system, std::span<const Contact> before, std::span<const Impact> impacts,
                     RunState& state, std::vector<std::string>& warnings);

}  // namespace fb
