#pragma once

#include "analysis/monitor.h"
#include "model/world.h"

namespace fb {

/// Whether two runs of nearly the same world part exponentially before `end_time`, as they do in chaos.
/// A close pass parts them once, and a slightly different period in proportion to the time.
bool part_exponentially(const World& one, const World& other, double end_time, const Monitor& monitor);

}  // namespace fb
