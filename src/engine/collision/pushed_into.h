#pragma once

#include <vector>

#include "engine/collision/contact.h"
#include "engine/core/scales.h"

namespace fb {

/// Putting bodies back on their contacts can push one into something that it was just clear of. These are the
/// candidates that were not entered `before`, and are `after`.
std::vector<Contact> pushed_into(const System& system, const Scales& scales, std::span<const Contact> candidates,
                                 const Motion& before, const Motion& after);

}  // namespace fb
