#pragma once

#include <string>

#include "engine/integrators/step.h"

// A fixed step must not pass off a numerical explosion, or a leap over a singularity, as physics.
namespace fb {

/// A step is coarse if the acceleration changes within it about as much as the velocity does.
struct Coarseness {
  int steps = 0;  ///< in a row
  double speed_before = 0;
  double false_gain = 0;  ///< about the logarithm of what a low-order method has added to an oscillation's amplitude
  double speed_before_gain = 0;
};

/// Takes a step into account. True if speed has multiplied by the method's doing.
bool is_exploding(const System& system, const Scales& scales, const Step& step, Coarseness& coarseness);
[[noreturn]] void fail_as_blown_up(const System& system, const Motion& motion);

/// Follows the first `elapsed` of a coarse step with adaptive ones. Throws RunFailure if they cannot get through.
void probe_coarse_step(Dynamics& dynamics, const Scales& scales, const Step& step, double elapsed);
std::string coarse_step_warning(const System& system);

}  // namespace fb
