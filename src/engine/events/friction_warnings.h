#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/dynamics/impacts.h"
#include "engine/observe/run_state.h"

// Friction that was given, but does not act where it seems meant to.
namespace fb {

/// At the start: bodies with a friction of their own, which only tracks take, that are not on one.
void warn_of_idle_friction(const System& system, std::span<const Contact> contacts, std::vector<std::string>& warnings);

/// Contacts with only a static coefficient, that slide or have slipped in these impacts.
void warn_of_free_slides(const System& system, const RunState& state, std::vector<std::string>& warnings);
void warn_of_free_slips(const System& system, std::span<const Impact> impacts, const RunState& state,
                        std::vector<std::string>& warnings);

}  // namespace fb
