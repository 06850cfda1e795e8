#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/sweep.h"
#include "io/table.h"

namespace fb {

/// A column for each axis, then one for each formula. The cells of a run that gave no values are empty.
Table sweep_table(const World& world, const std::vector<SweepAxis>& axes, const std::vector<std::string>& formulas,
                  const std::vector<SweepRow>& rows);

/// How many runs gave no values, and why the first did not.
std::optional<std::string> failed_runs_note(const std::vector<SweepAxis>& axes, const std::vector<SweepRow>& rows);

}  // namespace fb
