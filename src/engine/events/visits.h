#pragma once

#include "engine/collision/contact.h"
#include "engine/integrators/step.h"
#include "numerics/buffer.h"

namespace fb {

/// A stretch of a step, by the time elapsed.
struct Visit {
  double from = 0;
  double to = 0;
};
using Visits = Buffer<Visit>;

/// The stretches of the first `elapsed` of a step in which a contact could be made, in order. Far from a curved piece
/// of track, the gap is that from its continuation, and samples of it say nothing of a dip in between. So for such a
/// piece they are those in which the body is near it. For anything else, there is one: all of it.
Visits visits_to(const System& system, const Step& step, const Contact& contact, double elapsed);

}  // namespace fb
