#pragma once

#include <string>
#include <vector>

#include "analysis/adjustable.h"
#include "cli/outcome.h"
#include "engine/core/system.h"

// Each adds only the warnings that the outcome does not have yet.
namespace fb {

/// About the formulas given with a flag such as --report.
void warn_of_flag(Outcome& outcome, const System& system, const std::string& flag,
                  const std::vector<std::string>& formulas, Wanted wanted = std::nullopt);

/// About a world that is searched or swept, and about ranges that were meant in degrees.
void warn_of_search(Outcome& outcome, const World& world, const std::vector<VariedRange>& ranges);

}  // namespace fb
