#pragma once

#include <vector>

#include "engine/snapshot.h"
#include "model/world.h"

namespace fb {

/// One force of each kind that could be added to a body, with sizes that suit its mass.
std::vector<Part> starter_forces(const World& world, const Snapshot& start, std::size_t body);

}  // namespace fb
