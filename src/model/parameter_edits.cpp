#include "model/parameter_edits.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <utility>

#include "formula/expression.h"
#include "formula/text.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// Puts a value in the place of a parameter.
struct Substitution {
  std::string name;
  Scalar value;

  void in_text(std::string& text) const {
    if (text.find(name) == std::string::npos) return;
    const auto* number = std::get_if<double>(&value);
    const std::string bare = number != nullptr ? exact_text(*number) : std::get<std::string>(value);
    if (text == name) {
      text = bare;
      return;
    }
    std::vector<Expression> names = names_in(parse_condition(text));
    std::ranges::sort(names, std::greater(), [](const Expression& node) { return node->spot.offset; });
    for (const Expression& node : names) {
      if (node->name != name) continue;
      // 2k must not become the number 2e3.
      const bool joins_number = node->spot.offset > 0 &&
                                std::isdigit(static_cast<unsigned char>(text[node->spot.offset - 1])) != 0 &&
                                (bare[0] == 'e' || bare[0] == 'E');
      text.replace(node->spot.offset, node->spot.length,
                   is_valid_name(bare) && !joins_number ? bare : "(" + bare + ")");
    }
  }

  void operator()(Scalar& scalar) const {
    if (scalar == Scalar(name)) {
      scalar = value;
    } else if (auto* text = std::get_if<std::string>(&scalar)) {
      in_text(*text);
    }
  }
  void operator()(Value& whole) const {
    for_each_scalar(whole, [this](Scalar& scalar) { (*this)(scalar); });
    if (auto* text = std::get_if<std::string>(&whole)) in_text(*text);
    if (auto* texts = std::get_if<Texts>(&whole)) {
      for (std::string& text : *texts) in_text(text);
    }
  }
};

bool may_use_parameters(FieldType type) {
  using enum FieldType;
  return std::ranges::count(std::array{Text, Name, Color, Choice, Body, Subject, Bodies}, type) == 0;
}

// A field's local variable hides a parameter of the same name.
void substitute_in(Part& part, const Substitution& substitution) {
  const auto* new_name = std::get_if<std::string>(&substitution.value);
  for (const Field& field : part.kind().fields) {
    const Value* given = part.given(field.key);
    if (given == nullptr || !may_use_parameters(field.type) || std::ranges::count(field.locals, substitution.name) > 0)
      continue;
    Value value = *given;
    substitution(value);
    if (value == *given) continue;
    if (new_name != nullptr && std::ranges::count(field.locals, *new_name) > 0) {
      throw InputError(in_quotes(*new_name) + " has a meaning of its own in the formula of " + part.name() + ".");
    }
    part.set_value(field.key, std::move(value));
  }
}

void substitute_in(World& world, const Substitution& substitution) {
  for (Parameter& parameter : world.parameters) {
    substitution(parameter.value);
    if (parameter.min) substitution(*parameter.min);
    if (parameter.max) substitution(*parameter.max);
  }
  substitute_in(world.settings, substitution);
  substitute_in(world.view, substitution);
  for (const Section section : list_sections) {
    for (Part& part : world.list(section)) substitute_in(part, substitution);
  }
}

}  // namespace

void rename_parameter(World& world, std::size_t index, const std::string& name) {
  const std::string old_name = std::exchange(world.parameters.at(index).name, name);
  if (!is_valid_name(name)) throw InputError("A name is made of letters, digits and _, and starts with a letter.");
  if (name != old_name) substitute_in(world, {old_name, name});
}

void remove_parameter(World& world, std::size_t index) {
  const Parameter removed = world.parameters.at(index);
  // A formula of other parameters gives its number, as their names could be hidden where it lands.
  const auto* text = std::get_if<std::string>(&removed.value);
  const bool has_names = text != nullptr && !names_in(parse_formula(*text)).empty();
  const Scalar value = has_names ? Scalar(ParameterValues(world).evaluate(removed.value)) : removed.value;
  world.parameters.erase(world.parameters.begin() + static_cast<std::ptrdiff_t>(index));
  substitute_in(world, {removed.name, value});
}

}  // namespace fb
