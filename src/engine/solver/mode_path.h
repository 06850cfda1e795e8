#pragma once

#include <span>

#include "engine/solver/island.h"

namespace fb {

enum class PathStart { PresentModes, AllOpen };

/// Finds modes that obey the contact laws when the rows are very stiff springs. It adds s times some offsets to the
/// biases, such that the starting modes hold at s = 1, and follows the solution to s = 0, changing one mode wherever
/// one ends. From all points open this is Lemke's method, which arrives unless a point is sliding. Without friction it
/// arrives from anywhere. `seed` picks the offsets. Only the modes are changed; false if the path does not arrive.
bool follow_mode_path(Island& island, std::span<const Vec2> u, PathStart start, unsigned seed);

}  // namespace fb
