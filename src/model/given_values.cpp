#include "model/given_values.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formula/text.h"
#include "model/amount.h"
#include "model/kinds.h"
#include "model/lesson_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

// Enough for any number that is typed, and few enough to drop the noise of 0.1 + 0.2.
constexpr int typed_digits = 12;
constexpr int derived_digits = 5;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string with_symbol(const std::string& number, const std::string& symbol) {
  return number + (symbol.empty() || symbol == "°" ? "" : " ") + symbol;
}

}  // namespace

Scalar OwnUnit::typed(double number) const {
  return suffix.empty() ? Scalar(number) : Scalar(exact_text(number) + suffix);
}

OwnUnit own_unit(const World& world, const ParameterValues& values, const Parameter& parameter) {
  if (const auto* text = std::get_if<std::string>(&parameter.value)) {
    if (text->ends_with("°") || text->ends_with(" deg")) return {"°", std::numbers::pi / 180, "°"};
    const std::optional<Amount> amount = amount_in(*text);
    if (amount && values.formula_of(parameter.name).ends_with(']'))
      return {amount->symbol, amount->unit.factor(world.units()), " " + amount->symbol};
  }
  const Wanted dimension = values.declared(parameter.name).dimension;
  const std::string symbol =
      parameter.unit.empty() && dimension ? unit_text(*dimension, world.units()) : parameter.unit;
  return {symbol == "deg" ? "°" : symbol, values.evaluate_as(parameter.name, 1.0), ""};
}

double ParameterSteps::at(std::uint64_t index) const {
  const double value = low + static_cast<double>(index) * step;
  return std::abs(value) < 1e-9 * step ? 0 : rounded_to(value, typed_digits);
}

std::uint64_t ParameterSteps::nearest(double number) const {
  return static_cast<std::uint64_t>(std::clamp(std::round((number - low) / step), 0.0, static_cast<double>(count - 1)));
}

std::optional<ParameterSteps> steps_of(const World& world, const ParameterValues& values, const Parameter& parameter) {
  constexpr double most_steps = 1e9;
  if (!parameter.step) return std::nullopt;
  if (!parameter.min || !parameter.max) throw InputError("A step needs a min and a max to go between.");
  const OwnUnit unit = own_unit(world, values, parameter);
  const auto shown = [&](const Scalar& scalar) { return values.evaluate_as(parameter.name, scalar) / unit.size; };
  const double step = shown(*parameter.step);
  if (step <= 0) throw InputError("It must be greater than 0.");
  const double low = shown(*parameter.min);
  const double high = shown(*parameter.max);
  if (std::max(std::abs(low), std::abs(high)) / step > most_steps) throw InputError("It is too fine for its range.");
  const double whole_steps = std::floor((high - low) / step + 1e-6);
  if (whole_steps < 1) {
    throw InputError("At " + with_symbol(rounded_text(step), unit.symbol) +
                     ", it is longer than the way from min to max.");
  }
  return ParameterSteps{low, step, static_cast<std::uint64_t>(whole_steps) + 1, unit};
}

std::string given_text(const World& world, const ParameterValues& values, const Parameter& parameter) {
  const OwnUnit unit = own_unit(world, values, parameter);
  const bool is_typed = is_bare(parameter.value) || !unit.suffix.empty();
  const double number = values.find(parameter.name).value_or(0) / unit.size;
  return with_symbol(rounded_text(number, is_typed ? typed_digits : derived_digits), unit.symbol);
}

std::vector<std::string> names_shown_in(const std::string& text) {
  std::vector<std::string> names;
  for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open + 1)) {
    const std::size_t close = text.find_first_of("{}", open + 1);
    if (close == std::string::npos || text[close] != '}') continue;
    std::string name = text.substr(open + 1, close - open - 1);
    if (is_valid_name(name)) names.push_back(std::move(name));
  }
  return names;
}

std::string with_given_values(const World& world, std::string text) {
  const std::vector<std::string> names = names_shown_in(text);
  if (names.empty()) return text;
  const ParameterValues values(world);
  for (const std::string& name : names) {
    const auto parameter = std::ranges::find(world.parameters, name, &Parameter::name);
    if (parameter != world.parameters.end()) {
      text = replaced(text, "{" + name + "}", given_text(world, values, *parameter));
    } else if (name == "g") {
      text = replaced(text, "{g}",
                      with_symbol(rounded_text(values.gravity()), unit_text(dimension::acceleration, world.units())));
    }
  }
  return text;
}

void replace_shown_name(World& world, const std::string& name, const std::string& shown) {
  const auto replace_in = [&](Part& part, Key<std::string> key) {
    const std::string text = replaced(part.get(key), "{" + name + "}", shown);
    if (text != part.get(key)) part.set(key, text);
  };
  replace_in(world.settings, settings_key::description);
  for (Part& question : world.questions) {
    replace_in(question, question_key::ask);
    replace_in(question, question_key::hint);
  }
}

}  // namespace fb
