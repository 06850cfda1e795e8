#pragma once

#include <string>
#include <vector>

#include "model/world.h"

namespace fb {

struct System;

/// The formulas for the answer card and the command line: the world's own "report", or else a few chosen from its halts
/// and graphs. The time is not among those chosen, as every answer gives it.
std::vector<std::string> default_report(const World& world, const System& system);

}  // namespace fb
