#pragma once

#include <memory>

#include "model/world.h"

namespace fb {

struct System;

/// Checks a whole world, its graphs and report too, and compiles it. Throws InputError, naming the part and the field.
/// A system holds formula evaluators, so each thread compiles its own.
std::shared_ptr<const System> compile(const World& world);

}  // namespace fb
