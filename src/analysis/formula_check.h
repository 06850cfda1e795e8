#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/experiment.h"

namespace fb {

/// How a formula in t compares with a quantity of the run.
struct FormulaCheck {
  std::vector<double> times;
  std::vector<double> simulated;
  std::vector<double> predicted;

  double largest_difference = 0;
  double time_of_largest = 0;
  /// When the two first differ by 1% of the quantity's span, or the formula has no value.
  std::optional<double> parting_time;
  /// They differ by no more than the run's own error.
  bool agrees = false;
};

/// Compares them from the start to `end_time`, or as far as the run gets. `formula` may begin with "x(t) =".
/// Throws InputError and AnalysisCancelled.
FormulaCheck check_formula(const World& world, const std::string& quantity, const std::string& formula, double end_time,
                           Monitor& monitor);

/// What follows a leading "x(t) =" or "A.x =".
std::string right_side(const std::string& formula);

}  // namespace fb
