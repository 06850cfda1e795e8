#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "model/world.h"

namespace fb {

struct System;

/// Every kind of part that a section can hold.
std::vector<const Descriptor*> kinds_in(Section section);

/// The kind with this key ("spring", "rod", "body"), or null.
const Descriptor* find_kind(Section section, std::string_view key);

/// Checks a whole world, its graphs and report too, and compiles it. Throws InputError, naming the part and the field.
/// A system holds formula evaluators, so each thread compiles its own.
std::shared_ptr<const System> compile(const World& world);

}  // namespace fb
