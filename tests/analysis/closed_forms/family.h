#pragma once

#include <map>
#include <string>

#include "analysis/experiment.h"

namespace fb {

/// A world with the true values of some formulas at the end of its run.
struct KnownWorld {
  std::string kind;
  std::string text;  ///< of its file
  RunPlan plan;
  bool has_default_solver = true;
  std::map<std::string, long double> truth;
};

/// Seeds take the kinds in turn, and draw the numbers, the scale, the place and the solver. The numbers are short
/// decimals, and the truth is that of the decimals, not of the doubles nearest to them.
KnownWorld closed_form_world(unsigned seed);

}  // namespace fb
