#include "model/version.h"

#include <algorithm>
#include <cmath>

#include "model/parameters.h"
#include "model/written_unit.h"
#include "numerics/tolerances.h"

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

const Parameter* parameter_in_other_units(const World& world) {
  const auto is_bare = [](const std::optional<Scalar>& scalar) {
    return scalar && std::holds_alternative<double>(*scalar) && std::get<double>(*scalar) != 0;
  };
  const auto found = std::ranges::find_if(world.parameters, [&](const Parameter& parameter) {
    const std::optional<WrittenUnit> unit = parse_unit(parameter.unit);
    return unit && std::abs(unit->factor(world.units()) - 1) > tolerance::typed_conversion &&
           (is_bare(parameter.value) || is_bare(parameter.min) || is_bare(parameter.max));
  });
  return found != world.parameters.end() ? &*found : nullptr;
}

int version_of(const World& world) {
  if (parameter_in_other_units(world) != nullptr) return 1;
  int version = std::max(world.version, version_of_part(world, world.settings));
  for (const Section section : list_sections) {
    for (const Part& part : world.list(section)) version = std::max(version, version_of_part(world, part));
  }
  return version;
}

}  // namespace fb
