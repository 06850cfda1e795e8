#pragma once

#include <string_view>
#include <vector>

#include "model/world.h"

namespace fb {

/// Every kind of part that a section can hold.
std::vector<const Descriptor*> kinds_in(Section section);

/// The kind with this key ("spring", "rod", "body"), or null.
const Descriptor* find_kind(Section section, std::string_view key);

/// Whether a constraint only pulls, and so has the events "slack" and "taut".
bool can_go_slack(const Part& constraint);

}  // namespace fb
