#pragma once

#include <vector>

#include "analysis/working/equation.h"

namespace fb {

/// A force with the symbol that a textbook would give it: mg, N, f, T, or F with a subscript.
struct NamedForce {
  ForceOnBody on_body;
  MathPiece symbol;
  std::string subscript;  ///< that stands for it in the symbol of its work or its impulse
};

/// Those that act on a body at an instant. A rope on a rim gives one for each side.
std::vector<NamedForce> named_forces(const World& world, double gravity, const Snapshot& instant, std::size_t body);

/// "g", "N", "T", or with `tell_apart` also the name of its source.
std::string force_subscript(const World& world, const ForceLabel& label, bool tell_apart);

}  // namespace fb
