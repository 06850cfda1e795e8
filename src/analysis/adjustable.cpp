#include "analysis/adjustable.h"

#include <algorithm>
#include <cmath>

#include "formula/text.h"
#include "model/parameters.h"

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

bool changes_the_physics(const World& world, PartRef ref, const Field& field) {
  if (field.key.starts_with("show.") || field.key == body_key::steerable.name) return false;
  if (ref.section == Section::Bodies && field.since > 1)
    return world.part(ref).has(body_key::shape) || world.part(ref).has(body_key::inertia);
  if (ref.section != Section::Settings) return true;
  if (field.key.starts_with("collisions.")) return world.settings.get(settings_key::collisions);
  return field.key.starts_with("gravitation.") && world.settings.get(settings_key::gravitation);
}

void add_fields(const World& world, const ParameterValues& parameters, PartRef ref, std::vector<Adjustable>& all) {
  const Part& part = world.part(ref);
  const std::string owner = ref.section == Section::Settings ? "world" : part.name();
  for (const Field& field : part.kind().fields) {
    if (!changes_the_physics(world, ref, field)) continue;
    const Adjustable whole{owner + "." + std::string(field.key), unit_text(field.unit, world.units()), {}, ref, &field};
    const Value* given = part.value(field.key);
    if (field.type == FieldType::Number && (given == nullptr || !varies(world, field, std::get<Scalar>(*given)))) {
      all.push_back(whole);
      if (given != nullptr) all.back().value = parameters.evaluate(std::get<Scalar>(*given));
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
        one.value = parameters.evaluate(point->*axis);
        one.item = item;
        one.axis = axis;
      }
    }
  }
}

}  // namespace

void Adjustable::set(World& world, const Scalar& number) const {
  if (!part) return set_parameter(world, name, number);
  Part& owner = world.part(*part);
  Value whole = axis != nullptr ? *owner.value(field->key) : Value(std::in_place_type<Scalar>, number);
  if (axis != nullptr) point_in(whole, item)->*axis = number;
  owner.set_value(field->key, std::move(whole));
}

std::vector<Adjustable> adjustables(const World& world) {
  const ParameterValues parameters(world);
  std::vector<Adjustable> all;
  for (const Parameter& parameter : world.parameters) {
    const bool in_degrees = parameter.unit == "°" || parameter.unit == "deg";
    all.push_back({parameter.name, in_degrees ? "rad" : parameter.unit, parameters.find(parameter.name)});
  }
  for (const Section section : named_sections) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index) {
      add_fields(world, parameters, {section, index}, all);
    }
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
