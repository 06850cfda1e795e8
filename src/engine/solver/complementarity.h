#pragma once

#include <span>

#include "engine/solver/island.h"

namespace fb {

enum class ModeSearch {
  Found,
  Strained,  ///< only springs can hold the rows, with forces that would be infinite: rigid contacts leave no motion
  None,      ///< sliding friction would need an infinite force (Painlevé's paradox)
};

/// Chooses open or closed, and stuck or at the limit, for all the points of an island together, starting from the
/// modes that they have, so that no contact pulls, none is entered, and friction is within its limit or opposes slip.
/// Sliding points keep their direction and soft ones their normal force. If there is None, u and the modes are as
/// given.
[[nodiscard]] ModeSearch choose_modes(Island& island, std::span<Vec2> u);

}  // namespace fb
