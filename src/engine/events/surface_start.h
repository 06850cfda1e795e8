#pragma once

#include <string>
#include <vector>

#include "engine/observe/run_state.h"

// How the bodies stand to the surfaces at the start.
namespace fb {

/// Puts on a surface each body that was typed a hair inside it, and says so unless the distance is only rounding.
void put_on_surfaces(const System& system, RunState& state, std::vector<std::string>& warnings);

/// Adds the parts between which a corner of a shape starts inside something.
void find_overlapping_shapes(const System& system, const Motion& motion, std::vector<PartRef>& overlapping);

/// Once the start is solved: bodies that lie behind a surface, or that drop off one which faces down.
void warn_of_wrong_sides(const System& system, const RunState& state, std::vector<std::string>& warnings);

}  // namespace fb
