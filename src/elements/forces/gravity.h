#pragma once

#include <memory>

#include "engine/core/system.h"

// The forces that come from a world's settings.
namespace fb {

std::unique_ptr<const Force> uniform_gravity(const System& system);
std::unique_ptr<const Force> mutual_gravitation(const System& system);

}  // namespace fb
