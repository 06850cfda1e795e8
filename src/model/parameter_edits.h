#pragma once

#include "model/world.h"

namespace fb {

/// Renames a parameter in every formula that uses it. Throws InputError if a formula would take the name for another
/// thing.
void rename_parameter(World& world, std::size_t index, const std::string& name);

/// Removes a parameter, and writes its value wherever it was used.
void remove_parameter(World& world, std::size_t index);

}  // namespace fb
