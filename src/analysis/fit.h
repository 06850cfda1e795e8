#pragma once

#include <string>
#include <vector>

#include "analysis/adjustable.h"
#include "analysis/experiment.h"

namespace fb {

/// Measured values of a formula of quantities, in the world's units and on its clock.
struct MeasuredSeries {
  std::string formula;
  std::vector<double> times;
  std::vector<double> values;
};

struct FitResult {
  std::vector<double> values;                  ///< one for each varied number
  std::vector<double> standard_errors;         ///< infinite where the data do not determine it
  std::vector<std::vector<double>> residuals;  ///< measured minus model: by series, then as its times
  double rms = 0;                              ///< of all residuals
  std::string unit;                            ///< of the residuals, if they have but one
  std::string error;                           ///< why there is no fit; then the rest is empty
  std::vector<std::string> notes;
};

/// The values within their ranges that bring the run nearest to the measurements, by least squares. The run plays on
/// through halts. With nothing varied, it gives the residuals of the world as it is.
/// Throws InputError and AnalysisCancelled.
FitResult fit(const World& world, const std::vector<MeasuredSeries>& data, const std::vector<VariedRange>& varied,
              Monitor& monitor);

}  // namespace fb
