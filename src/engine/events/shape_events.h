#pragma once

#include <span>
#include <vector>

#include "engine/events/transition.h"

// What an event does that only shapes, sticking pairs and smooth corners need.
namespace fb {

/// Replaces the contacts between things that stick, where they touch and are not parting, with a bond.
void bond_what_sticks(const System& system, RunState& state);

/// Turns each body that slides into a hollow corner along the next surface, at the speed that it had.
void round_corners(const System& system, std::span<const Contact> before, RunState& state);

/// A body tips when it lay flat on something, at two points or more, and now lies flat on nothing but still touches.
void log_tipping(const System& system, std::span<const Contact> before, const RunState& after,
                 std::vector<Event>& events);

/// Says so, once in a run, if the forces that different parts put on a shape are not settled by the laws of rigid
/// bodies.
void warn_if_indeterminate(const System& system, RunState& state, std::vector<std::string>& warnings);

}  // namespace fb
