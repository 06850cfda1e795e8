#pragma once

#include <memory>
#include <span>

#include "model/world.h"

namespace fb {

struct ElementKind;
struct System;

/// Checks a whole world, its graphs and report too, and compiles it. Throws InputError, naming the part and the field.
/// A system holds formula evaluators, so each thread compiles its own.
std::shared_ptr<const System> compile(const World& world);
/// The same with other kinds of force and constraint than the catalog's.
std::shared_ptr<const System> compile(const World& world, std::span<const ElementKind* const> kinds);

}  // namespace fb
