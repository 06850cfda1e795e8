#pragma once

#include "model/world.h"

namespace fb {

/// Renames a parameter in every formula that uses it. Throws InputError if a formula would take the name for another
/// thing.
void rename_parameter(World& world, std::size_t index, const std::string& name);

/// Removes a parameter, and writes its value wherever it was used.
void remove_parameter(World& world, std::size_t index);
/// Whether "2 m" is a length depends on how the rest of the world uses m. This writes 2 [m] where it is, so that it
/// stays one when those uses become numbers.
void settle_ambiguous_units(World& world);

}  // namespace fb
