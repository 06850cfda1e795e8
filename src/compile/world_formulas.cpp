#include "compile/world_formulas.h"

#include <algorithm>

namespace fb {
namespace {

bool holds_formulas(FieldType type) {
  return type == FieldType::Formula || type == FieldType::Quantity || type == FieldType::Condition ||
         type == FieldType::Quantities;
}

void list_field(const Value& value, const Field& field, PartRef ref, std::vector<WorldFormula>& all) {
  const auto add_scalar = [&](const Scalar& scalar) {
    all.push_back({&scalar, std::get_if<std::string>(&scalar), nullptr, &field, ref});
  };
  const auto add_text = [&](const std::string& text) {
    if (holds_formulas(field.type)) all.push_back({nullptr, &text, nullptr, &field, ref});
  };
  for_each_scalar(value, add_scalar);
  if (const auto* text = std::get_if<std::string>(&value)) add_text(*text);
  if (const auto* texts = std::get_if<Texts>(&value)) std::ranges::for_each(*texts, add_text);
}

void list_part(const World& world, PartRef ref, std::vector<WorldFormula>& all) {
  const Part& part = world.part(ref);
  if (ref.section == Section::Forces && !part.get(key::enabled)) return;
  for (const Field& field : part.kind().fields) {
    if (const Value* value = part.given(field.key)) list_field(*value, field, ref, all);
  }
}

}  // namespace

Expression WorldFormula::parsed() const {
  return text != nullptr ? parse_condition(*text) : number(std::get<double>(*scalar));
}

std::string WorldFormula::place(const World& world) const {
  if (parameter != nullptr) return "parameter " + parameter->name;
  return (part.section == Section::Settings ? "" : place_of(world, part) + ", ") + std::string(field->key);
}

bool WorldFormula::has_local(const World& world, const std::string& name) const {
  if (field == nullptr || std::ranges::count(field->locals, name) == 0) return false;
  return part.section != Section::Tracks || name == (world.part(part).has(track_key::x) ? "u" : "x");
}

bool WorldFormula::reads(const World& world, const std::string& name) const {
  return text != nullptr && text->find(name) != std::string::npos && !has_local(world, name) &&
         std::ranges::any_of(names_in(parsed()), [&](const Expression& each) { return each->name == name; });
}

std::vector<WorldFormula> formulas_in(const World& world) {
  std::vector<WorldFormula> all;
  all.reserve(world.parameters.size());
  for (const Parameter& parameter : world.parameters) {
    all.push_back({&parameter.value, std::get_if<std::string>(&parameter.value), &parameter});
  }
  for (const Section section : list_sections) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index) list_part(world, {section, index}, all);
  }
  list_part(world, {Section::Settings}, all);
  return all;
}

}  // namespace fb
