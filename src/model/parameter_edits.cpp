#include "model/parameter_edits.h"
#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include "formula/expression.h"
#include "formula/text.h"
#include "model/given_values.h"
#include "model/lesson_kinds.h"
#include "model/parameters.h"
#include "model/world_formulas.h"

namespace fb {
namespace {

/// Gives what takes the place of a formula, from its spelt-out form; or nothing, to keep it as it was typed. `field` is
/// null for a parameter's.
using FormulaChange = std::function<std::optional<Scalar>(const std::string& typed, const std::string& spelt,
                                                          const Part* part, const Field* field)>;

std::string text_of_scalar(const Scalar& value) {
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? exact_text(*number) : std::get<std::string>(value);
}

void change_formulas(Part& part, const World& before, const ParameterValues& values, const FormulaChange& change) {
  const Part typed = part;
  typed.for_each_given([&](const Field& field, const Value& given) {
    const Vocabulary vocabulary = values.vocabulary(locals_of(before, typed, field));
    const auto changed = [&](const std::string& text, Wanted wanted) {
      return change(text, spelt_out(text, wanted, vocabulary), &typed, &field).value_or(text);
    };
    const auto change_text = [&](std::string& text) {
      if (holds_formulas(field.type)) text = text_of_scalar(changed(text, wanted_by(typed, field)));
    };
    Value value = given;
    for_each_scalar(value, [&](Scalar& scalar) {
      if (const auto* text = std::get_if<std::string>(&scalar)) scalar = changed(*text, wanted_by(typed, field));
    });
    if (auto* text = std::get_if<std::string>(&value)) change_text(*text);
    if (auto* texts = std::get_if<Texts>(&value)) std::ranges::for_each(*texts, change_text);
    if (auto* assignments = std::get_if<Assignments>(&value)) {
      for (Assignment& each : *assignments)
        each.formula = text_of_scalar(changed(each.formula, vocabulary(each.target).value_or(std::nullopt)));
    }
    if (value != given) part.set_value(field.key, std::move(value));
  });
}

void change_formulas(World& world, const World& before, const FormulaChange& change) {
  const ParameterValues values(before);
  const Vocabulary vocabulary = values.vocabulary();
  for (Parameter& parameter : world.parameters) {
    const double unit = values.evaluate_as(parameter.name, 1.0);
    const auto change_scalar = [&](Scalar& scalar) {
      if (is_bare(scalar)) return;
      const std::string text = std::get<std::string>(scalar);
      const std::string spelt = &scalar == &parameter.value
                                    ? values.formula_of(parameter.name)
                                    : spelt_out(text, vocabulary(parameter.name).value_or(std::nullopt), vocabulary);
      scalar = change(text, spelt, nullptr, nullptr).value_or(text);
      // What has become a bare number is now in the parameter's unit.
      if (unit != 1 && is_bare(scalar)) scalar = values.evaluate(scalar, std::nullopt) / unit;
    };
    change_scalar(parameter.value);
    if (parameter.min) change_scalar(*parameter.min);
    if (parameter.max) change_scalar(*parameter.max);
    if (parameter.step) change_scalar(*parameter.step);
  }
  change_formulas(world.settings, before, values, change);
  keep_report_labels(world, before.settings.get(settings_key::report));
  change_formulas(world.view, before, values, change);
  for (const Section section : list_sections) {
    for (Part& part : world.list(section)) change_formulas(part, before, values, change);
  }
}

std::string with_value(std::string text, const std::string& name, const std::string& value) {
  if (text.find(name) == std::string::npos) return text;
  std::vector<Expression> names = names_in(parse_condition(text));
  std::ranges::sort(names, std::greater(), [](const Expression& node) { return node->spot.offset; });
  for (const Expression& node : names) {
    if (node->name != name) continue;
    // 2k must not become the number 2e3.
    const bool joins_number = node->spot.offset > 0 &&
                              std::isdigit(static_cast<unsigned char>(text[node->spot.offset - 1])) != 0 &&
                              (value[0] == 'e' || value[0] == 'E');
    text.replace(node->spot.offset, node->spot.length,
                 is_valid_name(value) && !joins_number ? value : "(" + value + ")");
  }
  return text;
}

// A field's local variable hides a parameter of the same name. So does a unit, as in a length of "2 m".
void substitute(World& world, const World& before, const std::string& name, const Scalar& value) {
  change_formulas(world, before,
                  [&](const std::string& /*typed*/, const std::string& spelt, const Part* part,
                      const Field* field) -> std::optional<Scalar> {
                    const auto is_local = [&](const std::string& word) {
                      return field != nullptr && std::ranges::count(field->locals, word) > 0;
                    };
                    const std::string changed = with_value(spelt, name, text_of_scalar(value));
                    if (changed == spelt || is_local(name)) return std::nullopt;
                    if (is_local(text_of_scalar(value)))
                      throw InputError(in_quotes(text_of_scalar(value)) +
                                       " has a meaning of its own in the formula of " + part->name() + ".");
                    return spelt == name ? value : changed;
                  });
}

/// With no new name, actions stop setting it.
void retarget_actions(World& world, const std::string& from, const std::string& to) {
  for (Part& action : world.actions) {
    Assignments assignments = action.get(action_key::set);
    for (Assignment& each : assignments) {
      if (each.target == from) each.target = to;
    }
    std::erase_if(assignments, [](const Assignment& each) { return each.target.empty(); });
    if (assignments != action.get(action_key::set)) action.set(action_key::set, assignments);
  }
}

/// With no new name, the lesson no longer has it.
void rename_slider(World& world, const std::string& from, const std::string& to) {
  Texts sliders = world.settings.get(lesson_key::sliders);
  if (std::ranges::count(sliders, from) == 0) return;
  std::ranges::replace(sliders, from, to);
  std::erase(sliders, "");
  world.settings.set(lesson_key::sliders, sliders);
}

}  // namespace

void rename_parameter(World& world, std::size_t index, const std::string& name) {
  const World before = world;
  const std::string& old_name = before.parameters.at(index).name;
  if (!is_valid_name(name)) throw InputError("A name is made of letters, digits and _, and starts with a letter.");
  if (name == old_name) return;
  substitute(world, before, old_name, name);
  retarget_actions(world, old_name, name);
  rename_slider(world, old_name, name);
  replace_shown_name(world, old_name, "{" + name + "}");
  world.parameters[index].name = name;
}

void remove_parameter(World& world, std::size_t index) {
  const World before = world;
  const Parameter& removed = before.parameters.at(index);
  const ParameterValues values(before);
  // A formula of other parameters gives its number, as their names could be hidden where it lands.
  const std::string& formula = values.formula_of(removed.name);
  const bool has_names = !formula.empty() && !names_in(parse_formula(formula)).empty();
  world.parameters.erase(world.parameters.begin() + static_cast<std::ptrdiff_t>(index));
  substitute(world, before, removed.name, has_names ? Scalar(values.find(removed.name).value_or(0)) : removed.value);
  retarget_actions(world, removed.name, "");
  rename_slider(world, removed.name, "");
  replace_shown_name(world, removed.name, given_text(before, values, removed));
}

void settle_ambiguous_units(World& world) {
  if (!has_ambiguous_units(world)) return;
  const World before = world;
  const auto known_names = [&](const std::string& text) {
    return std::ranges::count_if(names_in(parse_condition(text)), [&](const Expression& node) {
      return node->name == "g" || std::ranges::count(before.parameters, node->name, &Parameter::name) > 0;
    });
  };
  change_formulas(
      world, before,
      [&](const std::string& typed, const std::string& spelt, const Part* /*part*/, const Field* /*field*/) {
        return typed != spelt && known_names(typed) > known_names(spelt) ? std::optional<Scalar>(spelt) : std::nullopt;
      });
}

}  // namespace fb
