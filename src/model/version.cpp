#include "model/version.h"

#include <algorithm>
#include <cmath>

#include "formula/reading_names.h"
#include "model/parameters.h"
#include "model/world_formulas.h"

namespace fb {
namespace {

bool is_new_end(const End& end) {
  const auto* name = std::get_if<std::string>(&end);
  return name != nullptr ? *name != body_in(*name) : std::holds_alternative<Rim>(end);
}

bool is_new_value(const World& world, const Field& field, const Value& value) {
  if (const auto* ends = std::get_if<Ends>(&value)) return std::ranges::any_of(*ends, is_new_end);
  if (const auto* text = std::get_if<std::string>(&value)) {
    if (field.key == settings_key::integrator.name) return *text == "radau";
    return field.type == FieldType::Body ? is_new_end(*text)
                                         : field.key == halt_key::on.name && (*text == "tip" || *text == "lift_off");
  }
  const auto* scalar = std::get_if<Scalar>(&value);
  if (scalar == nullptr) return false;
  const auto* number = std::get_if<double>(scalar);
  return number != nullptr ? field.key.ends_with(key::restitution.name) && *number > 1 : varies(world, field, *scalar);
}

bool has_unit_or_reading(const std::string& text) {
  return std::ranges::any_of(names_in(parse_condition(text)), [](const Expression& node) {
    return node->name.ends_with(']') || reading_call(node->name);
  });
}

bool uses_units_or_readings(const World& world) {
  const ParameterValues values(world);
  return std::ranges::any_of(formulas_in(world), [&](const WorldFormula& formula) {
    if (formula.parameter != nullptr) {
      const std::string& name = formula.parameter->name;
      return values.evaluate_as(name, 1.0) != 1 ||
             (formula.text != nullptr && has_unit_or_reading(values.formula_of(name)));
    }
    if (formula.text == nullptr) return false;
    const Vocabulary locals = formula.locals(world);
    return has_unit_or_reading(spelt_out(*formula.text, formula.wanted(world), values.vocabulary(locals)));
  });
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
  const bool has_steps =
      std::ranges::any_of(world.parameters, [](const Parameter& each) { return each.step.has_value(); });
  if (world.version > 1 || has_steps || !world.report_labels.empty() || uses_units_or_readings(world))
    return newest_version;
  int version = version_of_part(world, world.settings);
  for (const Section section : list_sections) {
    for (const Part& part : world.list(section)) version = std::max(version, version_of_part(world, part));
  }
  return version;
}

}  // namespace fb
