#include "model/version.h"

#include <algorithm>

#include "model/parameters.h"

namespace fb {
namespace {

bool is_new_end(const End& end) {
  const auto* name = std::get_if<std::string>(&end);
  return name != nullptr ? *name != body_in(*name) : std::holds_alternative<Rim>(end);
}

bool is_new_value(const World& world, const Field& field, const Value& value) {
  if (const auto* ends = std::get_if<Ends>(&value)) return std::ranges::any_of(*ends, is_new_end);
  if (const auto* text = std::get_if<std::string>(&value))
    return field.type == FieldType::Body ? is_new_end(*text) : field.key == halt_key::on.name && *text == "tip";
  const auto* scalar = std::get_if<Scalar>(&value);
  if (scalar == nullptr) return false;
  const auto* number = std::get_if<double>(scalar);
  return number != nullptr ? field.key.ends_with(key::restitution.name) && *number > 1 : varies(world, field, *scalar);
}

int version_of_part(const World& world, const Part& part) {
  int version = part.kind().since;
  for (const Field& field : part.kind().fields) {
    if (const Value* value = part.given(field.key))
      version = std::max({version, field.since, is_new_value(world, field, *value) ? 2 : 1});
  }
  return version;
}

}  // namespace

int version_of(const World& world) {
  int version = std::max(world.version, version_of_part(world, world.settings));
  for (const Section section : list_sections) {
    for (const Part& part : world.list(section)) version = std::max(version, version_of_part(world, part));
  }
  return version;
}

}  // namespace fb
