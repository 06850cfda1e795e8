#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/world.h"

namespace fb {

struct System;

/// Every formula that the world's graphs show, once each and without the time.
std::vector<std::string> graphed_formulas(const World& world);

/// The names of the first `count` bodies that are not fixed.
std::vector<std::string> first_moving_bodies(const World& world, std::size_t count);

/// The formulas for the answer card and the command line: the world's own "report", or the answers to its questions, or
/// else a few chosen from its halts and graphs. The time is not among those chosen, as every answer gives it.
std::vector<std::string> default_report(const World& world, const System& system);

}  // namespace fb
