#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "engine/core/system.h"

namespace fb {

/// How large things have been for one node so far. Tolerances are fractions of these, so that none depends on the
/// units, on where the origin is, or on what else is in the world.
struct Scale {
  double length = 0;        ///< its own size, or how far it has gone from its start
  double speed = 0;         ///< its top speed
  double acceleration = 0;  ///< the mean that applied forces give its group

  void include(const Scale& other) {
    *this = {std::max(length, other.length), std::max(speed, other.speed), std::max(acceleration, other.acceleration)};
  }
  /// Its speed, or while it has hardly moved, that of a fall through its length.
  [[nodiscard]] double typical_speed() const { return std::max(speed, std::sqrt(acceleration * length)); }
};

/// By node.
using Scales = std::vector<Scale>;

Scales starting_scales(const System& system);
void note_motion(const System& system, const Motion& motion, Scales& scales);
/// Takes the mean of each group by mass, so that a light body cannot inflate it.
void note_accelerations(const System& system, std::span<const Vec2> accelerations, Scales& scales);

}  // namespace fb
