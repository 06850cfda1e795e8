#pragma once

#include <string>

#include "engine/integrators/step.h"

// A fixed step must not pass off a numerical explosion, or a leap over a singularity, as physics.
namespace fb {

/// A step is coarse for a group of bodies if their acceleration changes within it about as much as their velocity does.
struct Coarseness {
  int steps = 0;  ///< in a row
  double speed_before = 0;
  double false_gain = 0;  ///< about the logarithm of what a low-order method has added to an oscillation's amplitude
  double speed_before_gain = 0;
};

int most_coarse_steps(std::span<const Coarseness> groups);

/// Takes a step into account. Throws RunFailure if speed has multiplied by the method's doing.
void judge_coarseness(const System& system, const Scales& scales, const Step& step, std::vector<Coarseness>& groups);
[[noreturn]] void fail_as_blown_up(const System& system, std::span<const Coarseness> groups, const Motion& motion);

/// Follows the first `elapsed` of each of the first few coarse steps in a row with adaptive ones. Throws RunFailure if
/// they cannot get through.
void probe_coarse_step(Dynamics& dynamics, const Scales& scales, std::span<const Coarseness> groups, const Step& step,
                       double elapsed);
std::string coarse_step_warning(const System& system);

}  // namespace fb
