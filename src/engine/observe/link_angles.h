#pragma once

#include "engine/integrators/step.h"

namespace fb {

/// The direction from its first end to its second, in (−π, π].
double direction_of(const Chord& chord, const Motion& motion);
double turning_rate_of(const Chord& chord, const Motion& motion);

/// That direction in `motion`, which is at `elapsed` into a step, with the whole turns of `at_start` and of the step.
double angle_within(const Dynamics& dynamics, const Step& step, double elapsed, const Chord& chord, double at_start,
                    const Motion& motion);

}  // namespace fb
