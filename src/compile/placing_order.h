#pragma once

#include "engine/core/system.h"

namespace fb {

/// The bodies whose position is given by intent, each after those that it is placed by. Throws InputError if they go in
/// a circle.
std::vector<std::size_t> placing_order(const System& system);

}  // namespace fb
