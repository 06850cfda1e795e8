#pragma once

#include <array>
#include <optional>

#include "model/world.h"

// What forms know about fields beyond their descriptors. A field that is not named here is simply shown and set.
namespace fb {

/// Whether a field has any effect, given the part's other fields.
bool is_relevant(const Part& part, const Field& field);

/// Where on a page a field stands. All but Main and Apart are folded away until they are asked for.
enum class FieldGroup { Main, Apart, More, Appearance, Camera };
FieldGroup group_of(const Part& part, const Field& field);

/// The pairs of fields by which an applied force can be given, and which of them a force uses.
inline constexpr std::array<std::array<std::string_view, 2>, 3> force_formula_pairs{
    {{"x", "y"}, {"magnitude", "angle"}, {"tangential", "centripetal"}}};
std::size_t formula_pair_of(const Part& force);

/// The names of the bodies that a track acts on, and the same with one of them taken out or put in.
Texts bodies_held(const World& world, const Part& track);
Texts bodies_toggled(const World& world, const Part& track, const std::string& body);

/// Sets or empties a field, along with those that must change with it for the part to stay whole.
void set_field(World& world, PartRef ref, const Field& field, const std::optional<Value>& value);

}  // namespace fb
