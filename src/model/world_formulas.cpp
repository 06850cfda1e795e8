#include "model/world_formulas.h"

#include <algorithm>
#include "model/segments.h"

namespace fb {
namespace {

void list_field(const Value& value, const Field& field, PartRef ref, std::vector<WorldFormula>& all) {
  if (const auto* segments = std::get_if<Segments>(&value)) {
    for (const Segment& segment : *segments) {
      for (const SegmentMember& member : segment_members()) {
        if (const std::optional<Scalar>& given = segment.*member.number)
          all.push_back({&*given, std::get_if<std::string>(&*given), nullptr, &member.field, ref});
      }
    }
    return;
  }
  const auto add_scalar = [&](const Scalar& scalar) {
    all.push_back({&scalar, std::get_if<std::string>(&scalar), nullptr, &field, ref});
  };
  const auto add_text = [&](const std::string& text) {
    if (holds_formulas(field.type)) all.push_back({nullptr, &text, nullptr, &field, ref});
  };
  for_each_scalar(value, add_scalar);
  if (const auto* text = std::get_if<std::string>(&value)) add_text(*text);
  if (const auto* texts = std::get_if<Texts>(&value)) std::ranges::for_each(*texts, add_text);
  if (const auto* assignments = std::get_if<Assignments>(&value)) {
    for (const Assignment& each : *assignments)
      all.push_back({nullptr, &each.formula, nullptr, &field, ref, &each.target});
  }
}

void list_part(const World& world, PartRef ref, std::vector<WorldFormula>& all) {
  const Part& part = world.part(ref);
  const auto joins_it = [&](const Part& action) {
    return std::ranges::count(action.get(action_key::join), part.name()) > 0;
  };
  if (ref.section == Section::Forces && !part.get(key::enabled) && std::ranges::none_of(world.actions, joins_it))
    return;
  part.for_each_given([&](const Field& field, const Value& value) { list_field(value, field, ref, all); });
}

bool is_local(const Part& part, const Field& field, const std::string& name) {
  if (std::ranges::count(field.locals, name) == 0) return false;
  return part.kind().section != Section::Tracks || name == (part.has(track_key::x) ? "u" : "x");
}

}  // namespace

Wanted wanted_by(const Part& part, const Field& field) {
  if (field.unit != dimension::none) return field.unit;
  if (field.type == FieldType::Range) {
    return part.kind().section == Section::Tracks && !part.has(track_key::x) ? Wanted(dimension::length) : std::nullopt;
  }
  return holds_quantities(field.type) || field.key == halt_key::tolerance.name ? std::nullopt : Wanted(field.unit);
}

Wanted usual_dimension(const std::string& name) {
  namespace dim = dimension;
  constexpr auto words = std::to_array<std::pair<std::string_view, Dimension>>({
      {" t ", dim::time},
      {" x y r dx dy displacement path length extension end ", dim::length},
      {" v vx vy vr speed ", dim::speed},
      {" ax ay acceleration ", dim::acceleration},
      {" m m1 m2 mass ", dim::mass},
      {" angle heading ", dim::angle},
      {" omega ", dim::angular_speed},
      {" tension ", dim::force},
  });
  if (name.starts_with("distance(")) return dim::length;
  // The x of "A.rope.x" is a force, and that of "A.tip.x" a length.
  if (std::ranges::count(name, '.') > 1) return std::nullopt;
  const std::string word = " " + name.substr(name.rfind('.') + 1) + " ";
  for (const auto& [listed, dimension] : words) {
    if (listed.find(word) != std::string_view::npos) return dimension;
  }
  return std::nullopt;
}

Vocabulary locals_of(const World& world, const Part& part, const Field& field) {
  return [&world, &part, &field](const std::string& name) -> std::optional<Wanted> {
    const bool is_variable = std::ranges::count(field.variables, name) > 0 &&
                             std::ranges::count(world.parameters, name, &Parameter::name) == 0;
    const bool is_quantity =
        name.find_first_of(".(") != std::string::npos || (name == "t" && holds_quantities(field.type));
    if (!is_variable && !is_quantity && !is_local(part, field, name)) return std::nullopt;
    return usual_dimension(name);
  };
}

Wanted WorldFormula::wanted(const World& world) const {
  if (target != nullptr) return target->find('.') != std::string::npos ? usual_dimension(*target) : std::nullopt;
  return wanted_by(world.part(part), *field);
}

Expression WorldFormula::parsed() const {
  return text != nullptr ? parse_condition(*text) : number(std::get<double>(*scalar));
}

std::string WorldFormula::place(const World& world) const {
  if (parameter != nullptr) return "parameter " + parameter->name;
  return (part.section == Section::Settings ? "" : place_of(world, part) + ", ") + std::string(field->key);
}

bool WorldFormula::has_local(const World& world, const std::string& name) const {
  return field != nullptr && is_local(world.part(part), *field, name);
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
