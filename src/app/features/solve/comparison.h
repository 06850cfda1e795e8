#pragma once

#include "analysis/fit.h"
#include "app/features/solve/analysis_page.h"

namespace fb {

/// Charts of the measurements over the run and of their residuals, and the measured places in the world. Where only one
/// coordinate of a body is measured, the run gives the other. Any thread may call it. Throws InputError.
Exhibit comparison_of(const World& world, const std::vector<MeasuredSeries>& data, const Monitor& monitor);

}  // namespace fb
