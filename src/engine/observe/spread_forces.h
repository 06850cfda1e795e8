#pragma once

#include "engine/core/snapshot.h"

namespace fb {

/// For Snapshot::spread_forces, from the pushes and pulls of each row.
std::vector<ForceOnBody> spread_among(std::vector<ForceOnBody> pushes);

}  // namespace fb
