#pragma once

#include "model/world.h"

namespace fb {

inline constexpr int newest_version = 2;

/// A world keeps the version of its file until it uses something newer.
int version_of(const World& world);

}  // namespace fb
