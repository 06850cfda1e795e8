#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "model/kinds.h"

// Short ways to write the fields of a descriptor.
namespace fb::field {

inline Field name() {
  return {.key = key::name.name, .type = FieldType::Name, .label = "Name", .help = "What formulas call it."};
}

inline Field number(Key<Scalar> key, std::string_view label, std::string_view help, Dimension unit, Bounds bounds,
                    std::optional<double> fallback = std::nullopt) {
  Field field{.key = key.name, .type = FieldType::Number, .label = label, .help = help, .unit = unit, .bounds = bounds};
  if (fallback) field.fallback.emplace(std::in_place_type<Scalar>, *fallback);
  return field;
}

inline Field vector(Key<Point> key, std::string_view label, std::string_view help, Dimension unit) {
  return {.key = key.name, .type = FieldType::Vector, .label = label, .help = help, .unit = unit, .fallback = Point{}};
}

inline Field flag(Key<bool> key, std::string_view label, std::string_view help, bool fallback) {
  return {.key = key.name, .type = FieldType::Flag, .label = label, .help = help, .fallback = fallback};
}

/// The first choice is the fallback.
inline Field choice(Key<std::string> key, std::string_view label, std::string_view help,
                    std::vector<std::string_view> choices) {
  Field field{.key = key.name, .type = FieldType::Choice, .label = label, .help = help};
  field.fallback = std::string(choices.front());
  field.choices = std::move(choices);
  return field;
}

inline Field formula(Key<std::string> key, std::string_view label, std::string_view help, Dimension unit,
                     std::vector<std::string_view> locals) {
  Field field{.key = key.name, .type = FieldType::Formula, .label = label, .help = help, .unit = unit};
  field.locals = std::move(locals);
  return field;
}

template <class T>
Field of_type(FieldType type, Key<T> key, std::string_view label, std::string_view help, Dimension unit = {}) {
  return {.key = key.name, .type = type, .label = label, .help = help, .unit = unit};
}

inline Field required(Field field) {
  field.need = Need::Required;
  field.fallback.reset();
  return field;
}

inline Field without_fallback(Field field) {
  field.fallback.reset();
  return field;
}

inline Field varying_with(std::vector<std::string_view> variables, Field field) {
  field.variables = std::move(variables);
  return field;
}

inline std::vector<Field> since_version_2(std::vector<Field> fields) {
  for (Field& field : fields) field.since = 2;
  return fields;
}

/// The lists one after another.
inline std::vector<Field> join(std::initializer_list<std::vector<Field>> lists) {
  std::vector<Field> all;
  for (const std::vector<Field>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace fb::field
