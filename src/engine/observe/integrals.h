#pragma once

#include <map>
#include <utility>
#include <vector>

#include "engine/core/scales.h"
#include "engine/integrators/step.h"

namespace fb {

/// The tallied integrals of a run. They come from quadrature on each step's polynomial, so they never affect a step.
struct Integrals {
  std::map<std::pair<std::size_t, ForceLabel>, double> work;  ///< by body and force
  std::vector<double> net_work;                               ///< by body: ∫ m a·v dt. Empty unless work is tallied
  std::vector<double> path;                                   ///< by body. Empty unless it is tallied
  std::vector<double> link_angles;                            ///< by chord, not wrapped. Empty unless they are tallied

  [[nodiscard]] bool any() const { return !net_work.empty() || !path.empty() || !link_angles.empty(); }
};

/// Adds ∫ F·v dt for each force over the first `elapsed` of a step.
void add_work(Dynamics& dynamics, const Step& step, const Scales& scales, double elapsed, Integrals& integrals);

/// ∫ |v| dt of one body over the first `elapsed` of a step.
double path_within(const Dynamics& dynamics, const Step& step, double elapsed, std::size_t body);

}  // namespace fb
