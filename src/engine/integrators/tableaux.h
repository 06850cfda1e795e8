#pragma once

#include <cstddef>
#include <vector>

#include "engine/integrators/stage_sum.h"

namespace fb {

/// An explicit Runge–Kutta method. Stage i is the rate at time h·nodes[i] and phase y₀ + h Σ weights[i][j]·stage[j].
struct Tableau {
  std::vector<double> nodes;
  std::vector<StageSum> weights;
  std::size_t result_stage = 0;  ///< the one taken at the step's result; later ones serve the dense output
  bool is_high_order = false;    ///< whether a cubic would be less accurate inside a step than the method is
  StageSum error;
  StageSum coarse_error;  ///< of a lower-order estimate, which tempers the first
  double error_order = 0;
  std::vector<StageSum> dense;            ///< the terms of a Step from F₃ on
  std::vector<std::size_t> inner_stages;  ///< a few that are spread over the inside of the step
};

const Tableau& euler_tableau();
const Tableau& midpoint_tableau();
const Tableau& rk4_tableau();
const Tableau& fehlberg_tableau();
/// Order 8, with error estimates of orders 5 and 3 and dense output of order 7.
const Tableau& dormand_prince_tableau();

}  // namespace fb
