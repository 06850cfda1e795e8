#pragma once

#include <optional>

#include "engine/collision/contact.h"
#include "engine/integrators/step.h"

namespace fb {

/// At θ into a step, a gap is at least  gap + θ·gain.
struct GapBound {
  double gap = 0;
  double gain = 0;
};

/// Only for two discs, or a disc and a straight piece of track, whose gap is never less than along its first normal.
std::optional<GapBound> bound_on_gap(const System& system, const Step& step, const Contact& contact);

}  // namespace fb
