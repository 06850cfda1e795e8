#pragma once

#include "analysis/replay.h"
#include "analysis/working/equation.h"

namespace fb {

/// What has happened to one body between two moments.
struct Accounts {
  TermSum energy;                 ///< ΣW = K₂ − K₁
  std::vector<TermSum> momentum;  ///< ΣJ = p₂ − p₁, along x and y
};

/// Each work and impulse is the engine's own tally. What impacts do to the kinetic energy, what a rocket's exhaust
/// carries off, what moves a body along its path, and the error of a coarse integrator are last terms with no force.
/// Throws InputError if the run fails first, and AnalysisCancelled.
Accounts accounts_between(const PlayedRun& run, std::size_t body, double from, double until, const Monitor& monitor);

}  // namespace fb
