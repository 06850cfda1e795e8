#pragma once

#include <array>

#include "analysis/working/force_symbols.h"

namespace fb {

struct System;

enum class AxesChoice { Level, Slope, Motion };

struct WorkingAxis {
  Vec2 direction;
  std::string name;  ///< "x", "∥", "t"
};

/// Newton's second law for one body at one instant, from the forces that the engine used.
struct SecondLaw {
  std::array<WorkingAxis, 2> axes;
  std::vector<NamedForce> forces;
  std::vector<TermSum> balances;  ///< ΣF = m a along each axis, and Στ = I α for a body that turns
};

/// Along the slope for a body that lies on one, along the motion for one that swings on a rope, and else level.
AxesChoice usual_axes(const Snapshot& instant, std::size_t body);

/// Axes that the body does not have, such as those of a slope while it flies, are level. What holds a fixed body, or
/// drives one along its path, is a last term with no force.
SecondLaw second_law(const System& system, const Snapshot& instant, std::size_t body, AxesChoice choice);

}  // namespace fb
