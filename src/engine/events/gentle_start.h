#pragma once

#include "engine/dynamics/dynamics.h"

namespace fb {

/// A prescribed body that sets off with no acceleration, as with x = t³, gives no sign at that instant of which
/// contacts must give way. If the island is at rest, this gives it the modes that it needs a moment later.
void foresee_gentle_start(const Modes& modes, const Scales& scales, const Motion& now, std::span<const Vec2> applied,
                          Island& island);

}  // namespace fb
