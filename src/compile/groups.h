#pragma once

#include "engine/core/system.h"

namespace fb {

/// Gives each node its size and its group, from the links that the world's parts name.
void measure_nodes(System& system);

}  // namespace fb
