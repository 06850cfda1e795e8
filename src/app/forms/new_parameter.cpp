#include "app/forms/new_parameter.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "app/forms/entry_text.h"
#include "app/style/numbers.h"
#include "formula/text.h"
#include "model/parameters.h"

namespace fb {
namespace {

std::string usual_symbol(const Part& part, const Field& field, std::string_view axis) {
  static const std::map<std::string_view, std::string> symbols{
      {"radius", "R"},    {"stiffness", "k"},   {"length", "L"},  {"kinetic", "μ"}, {"friction", "μ"},
      {"static", "μs"},   {"restitution", "ε"}, {"damping", "b"}, {"linear", "b"},  {"quadratic", "c"},
      {"frequency", "f"}, {"gravity", "g0"},    {"speed", "v0"},  {"along", "s0"},  {"distance", "d"},
      {"energy", "E"},    {"angle", "θ"},       {"phase", "φ"},   {"from", "t1"},   {"until", "t2"},
      {"time", "t0"},     {"count", "n"}};
  const std::string_view key = field.key.substr(field.key.rfind('.') + 1);
  if (const auto known = symbols.find(key); known != symbols.end()) return known->second;
  if (key == "mass") return (part.name().size() == 1 ? "m" : "m_") + part.name();
  if (field.unit == dimension::force) return "F" + std::string(axis);
  if (field.unit == dimension::speed) return "v0" + std::string(axis);
  if (field.unit == dimension::length && !axis.empty()) return std::string(axis) + "0";
  return field.type == FieldType::Formula ? "a" : std::string(key);
}

/// In the unit that the field shows.
std::pair<double, double> slider_range(const Field& field, double shown) {
  if (field.bounds == Bounds::ZeroToOne) return {0, 1};
  if (field.unit == dimension::angle && std::abs(shown) <= 180)
    return shown >= 0 && shown <= 90 ? std::pair(0, 90) : std::pair(-180, 180);
  const double reach = shown != 0 ? round_step(2 * std::abs(shown)) : (field.unit == dimension::none ? 1 : 10);
  if (field.bounds == Bounds::Count) return {1, reach};
  if (field.bounds == Bounds::Positive) return {reach / 10, reach};
  return {field.bounds == Bounds::NotNegative || shown > 0 ? 0 : -reach, reach};
}

}  // namespace

std::string free_parameter_name(const World& world, const std::string& wanted) {
  const auto is_taken = [&world](const std::string& name) {
    return is_reserved_name(name) || name == "e" || name == "G" || world.find(name) ||
           std::ranges::count(world.parameters, name, &Parameter::name) > 0;
  };
  const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
  std::string name = wanted;
  for (int ordinal = 2; is_taken(name); ++ordinal) name = stem + std::to_string(ordinal);
  return name;
}

Parameter new_parameter(const World& world, const Part& part, const Field& field, std::string_view axis,
                        const Scalar& value) {
  const EntryUnit unit = entry_unit(field.unit, world.units());
  const auto [low, high] = slider_range(field, to_shown(ParameterValues(world).evaluate(value, field.unit), unit));
  return {free_parameter_name(world, usual_symbol(part, field, axis)), value, from_shown(low, unit),
          from_shown(high, unit), unit.is_angle ? "rad" : unit.symbol};
}

}  // namespace fb
