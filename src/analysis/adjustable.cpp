#include "analysis/adjustable.h"

#include <algorithm>
#include <cmath>

#include "formula/text.h"
#include "model/parameter_edits.h"
#include "model/parameters.h"
#include "model/start_edits.h"
#include "model/world_formulas.h"

namespace fb {
namespace {

// Where a field's value keeps one of its points. Null for an end that is a body.
Point* point_in(Value& value, std::size_t item) {
  if (auto* ends = std::get_if<Ends>(&value)) return std::get_if<Point>(&ends->at(item));
  if (auto* points = std::get_if<Points>(&value)) return &points->at(item);
  return std::get_if<Point>(&value);
}

std::size_t listed_count(const Value& value) {
  if (const auto* ends = std::get_if<Ends>(&value)) return ends->size();
  const auto* points = std::get_if<Points>(&value);
  return points != nullptr ? points->size() : 0;
}

bool is_part_of_its_start(const Part& body, const Field& field) {
  using namespace placing_key;
  if (field.key == body_key::position.name) return !body.has_members_of(field.key);
  if (field.key == body_key::velocity.name) return !body.has_members_of(field.key) || body.has(heading);
  if (owner_of(field.key) == body_key::velocity.name) return true;
  if (field.key == overhang.name) return body.has(overhang);
  return body.has(
      std::ranges::count(places_on_a_track, field.key, &Key<Scalar>::name) > 0 ? on : Key<std::string>{from.name});
}

bool changes_the_physics(const World& world, PartRef ref, const Field& field) {
  const Part& part = world.part(ref);
  if (field.key.starts_with(body_key::position.name) || field.key.starts_with(body_key::velocity.name))
    return is_part_of_its_start(part, field) &&
           !(field.key == body_key::velocity.name && part.get(placing_key::rolling));
  if (owner_of(field.key) == "arc") return part.has_members_of("arc");
  if (field.key.starts_with(track_key::origin.name))
    return part.has(track_key::segments) && field.type == FieldType::Vector;
  if (ref.section == Section::Actions) return part.given(field.key) != nullptr && !owner_of(field.key).empty();
  if (field.key.starts_with("show.") || field.key == body_key::steerable.name) return false;
  if (ref.section == Section::Bodies && field.since > 1)
    return world.part(ref).has(body_key::shape) || world.part(ref).has(body_key::inertia);
  if (ref.section != Section::Settings) return true;
  if (field.key.starts_with("collisions.")) return world.settings.get(settings_key::collisions);
  return field.key.starts_with("gravitation.") && world.settings.get(settings_key::gravitation);
}

void add_fields(const World& world, const ParameterValues& parameters, PartRef ref, std::vector<Adjustable>& all) {
  const std::string owner = ref.section == Section::Settings ? "world" : world.part(ref).name();
  if (owner.empty()) return;
  for (const Field& field : world.part(ref).kind().fields) {
    if (!changes_the_physics(world, ref, field)) continue;
    Part part = world.part(ref);
    if (field.key.starts_with(body_key::velocity.name)) rewrite_velocity_for(parameters, part, field.key);
    const Adjustable whole{owner + "." + std::string(field.key), unit_text(field.unit, world.units()), {}, ref, &field};
    const Value* given = part.value(field.key);
    const bool has_one_value =
        field.type == FieldType::Number && given != nullptr && !varies(world, field, std::get<Scalar>(*given));
    if (field.type == FieldType::Number &&
        (given == nullptr || has_one_value || field.key == placing_key::along.name)) {
      all.push_back(whole);
      if (has_one_value) all.back().value = parameters.evaluate(std::get<Scalar>(*given), wanted_by(part, field));
    }
    if (given == nullptr || field.type == FieldType::Range) continue;
    Value value = *given;
    const std::size_t listed = listed_count(value);
    for (std::size_t item = 0; item < std::max<std::size_t>(listed, field.type == FieldType::Vector); ++item) {
      const Point* point = point_in(value, item);
      if (point == nullptr) continue;
      for (Scalar Point::*axis : {&Point::x, &Point::y}) {
        Adjustable& one = all.emplace_back(whole);
        one.name += (listed > 0 ? "." + std::to_string(item + 1) : "") + (axis == &Point::x ? ".x" : ".y");
        if (listed > 0) one.unit = unit_text(dimension::length, world.units());
        one.value = parameters.evaluate(point->*axis, wanted_by(part, field));
        one.item = item;
        one.axis = axis;
      }
    }
  }
}

}  // namespace

void Adjustable::set(World& world, const Scalar& number) const {
  settle_ambiguous_units(world);
  const double* plain = std::get_if<double>(&number);
  if (!part) return set_parameter(world, name, plain != nullptr ? *plain / unit_size : number);
  Part& owner = world.part(*part);
  make_way_for(world, owner, field->key);
  Value whole = axis != nullptr ? *owner.value(field->key) : Value(std::in_place_type<Scalar>, number);
  if (axis != nullptr) point_in(whole, item)->*axis = number;
  owner.set_value(field->key, std::move(whole));
}

// Whether a parameter's "100 g" is grams, and whether that is the right kind of unit, shows where the parameter is
// used.
double Adjustable::value_of(const World& world, const Scalar& typed) const {
  if (part) return ParameterValues(world).evaluate(typed, wanted_by(world.part(*part), *field));
  const auto* text = std::get_if<std::string>(&typed);
  const auto is_itself = [&](const Expression& node) { return node->name == name; };
  if (text == nullptr || std::ranges::any_of(names_in(parse_formula(*text)), is_itself) ||
      !(amount_in(*text) || text->find('[') != std::string::npos))
    return ParameterValues(world).evaluate_as(name, typed);
  World tried = world;
  set_parameter(tried, name, typed);
  const ParameterValues values(tried);
  for (const WorldFormula& formula : formulas_in(tried)) {
    if (formula.field == nullptr || !formula.reads(tried, name) || holds_quantities(formula.field->type)) continue;
    at_place(formula.place(tried),
             [&] { return values.parse(*formula.text, formula.wanted(tried), formula.locals(tried)); });
  }
  return values.find(name).value_or(0);
}

std::vector<Adjustable> adjustables(const World& world) {
  const ParameterValues parameters(world);
  std::vector<Adjustable> all;
  for (const Parameter& parameter : world.parameters) {
    all.push_back({.name = parameter.name,
                   .unit = unit_of_value(parameters, parameter, world.units()),
                   .value = parameters.find(parameter.name),
                   .unit_size = parameters.evaluate_as(parameter.name, 1.0)});
  }
  for (const Section section :
       {Section::Bodies, Section::Forces, Section::Constraints, Section::Tracks, Section::Actions}) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index)
      add_fields(world, parameters, {section, index}, all);
  }
  const PartRef settings{Section::Settings};
  all.push_back({"g", unit_text(dimension::acceleration, world.units()), parameters.gravity(), settings,
                 settings_kind().field(settings_key::gravity.name)});
  add_fields(world, parameters, settings, all);
  return all;
}

Adjustable find_adjustable(const World& world, const std::string& name) {
  std::vector<std::string> names;
  for (const Adjustable& each : adjustables(world)) {
    if (each.name == name) return each;
    names.push_back(each.name);
  }
  const std::string suggestion = did_you_mean(name, names);
  throw InputError("The world has no parameter or field " + in_quotes(name) + "." +
                   (suggestion.empty() ? " Name one such as " + names.front() + "." : suggestion));
}

void set_adjustable(World& world, const std::string& name, const Scalar& value) {
  // The parameters need not be valid between one change and the next.
  if (std::ranges::count(world.parameters, name, &Parameter::name) > 0) return set_parameter(world, name, value);
  find_adjustable(world, name).set(world, value);
}

void check_ranges(const std::vector<VariedRange>& ranges) {
  for (const VariedRange& range : ranges) {
    const std::string& name = range.what.name;
    if (!(range.low < range.high) || !std::isfinite(range.high - range.low)) {
      throw InputError("The range of " + name + " must go from a lower value to a higher one.");
    }
    if (std::ranges::count(ranges, name, [](const VariedRange& each) { return each.what.name; }) > 1) {
      throw InputError(name + " is varied twice.");
    }
  }
}

World adjusted(World world, const std::vector<VariedRange>& varied, const std::vector<double>& values) {
  for (std::size_t index = 0; index < varied.size(); ++index) varied[index].what.set(world, values[index]);
  return world;
}

}  // namespace fb
