#pragma once

#include <optional>

#include "model/world.h"

// What forms know about fields beyond their descriptors. A field that is not named here is simply shown and set.
namespace fb {

/// Whether a field has any effect, given the part's other fields.
bool is_relevant(const Part& part, const Field& field);

/// Whether a field is folded away until it is asked for.
bool is_rarely_used(const Part& part, const Field& field);

/// Sets or empties a field, along with those that must change with it for the part to stay whole.
void set_field(World& world, PartRef ref, const Field& field, const std::optional<Value>& value);

}  // namespace fb
