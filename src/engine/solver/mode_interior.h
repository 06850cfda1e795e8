#pragma once

#include <span>

#include "engine/solver/island.h"

namespace fb {

/// Finds modes that obey the contact laws when the rows are very stiff springs, by Mehrotra's interior-point method. It
/// takes about the same number of solves however many modes change, but friction can make it fail. Only the modes are
/// changed, and none if it is false. It leaves soft contacts and rough beads to other methods.
bool approach_modes_from_inside(Island& island, std::span<const Vec2> u);

}  // namespace fb
