#include "cli/world_options.h"

#include <cmath>
#include <sstream>

#include "formula/characters.h"
#include "formula/text.h"
#include "io/json_values.h"
#include "io/world_file.h"
#include "model/parameters.h"

namespace fb {
namespace {

std::string trimmed(std::string text) {
  text.erase(0, space_length(text));
  return text.erase(text.find_last_not_of(' ') + 1);
}

// The name and the numbers of NAME=A:B:…, which must be as many as `form` has.
std::pair<Adjustable, std::vector<double>> varied_numbers(const World& world, const std::string& text,
                                                          const std::string& form) {
  const auto [name, list] = split_assignment(text, form);
  if (std::ranges::count(list, ':') != std::ranges::count(form, ':') || list.ends_with(':')) {
    throw InputError("Expected " + form + ", but found " + in_quotes(text) + ".");
  }
  Adjustable what = find_adjustable(world, name);
  std::vector<double> numbers;
  std::istringstream formulas(list);
  for (std::string formula; std::getline(formulas, formula, ':');)
    numbers.push_back(numbers.size() < 2 ? what.value_of(world, formula)
                                         : ParameterValues(world).evaluate(Scalar(formula), dimension::none));
  check_ranges({{what, numbers[0], numbers[1]}});
  return {std::move(what), std::move(numbers)};
}

void set_positive(World& world, Key<Scalar> key, const std::string& flag, const std::optional<std::string>& text) {
  const std::optional<double> value = flag_value(world, flag, text, settings_kind().field(key.name)->unit);
  if (!value) return;
  if (*value <= 0) throw InputError("It must be positive.").within(flag);
  world.settings.set(key, *value);
}

}  // namespace

World configured_world(const WorldOptions& options) {
  World world = load_world(options.path);
  at_place("--set", [&] {
    for (const std::string& assignment : options.assignments) {
      const auto [name, formula] = split_assignment(assignment, "NAME=FORMULA");
      set_adjustable(world, name, formula);
    }
    return ParameterValues(world);
  });
  if (options.integrator) {
    const Field& field = *settings_kind().field(settings_key::integrator.name);
    world.settings.set_value(field.key,
                             at_place("--integrator", [&] { return read_value(*options.integrator, field); }));
  }
  set_positive(world, settings_key::dt, "--dt", options.dt);
  set_positive(world, settings_key::tolerance, "--tolerance", options.tolerance);
  return world;
}

std::optional<double> flag_value(const World& world, const std::string& flag, const std::optional<std::string>& text,
                                 Dimension wanted) {
  if (!text) return std::nullopt;
  return at_place(flag, [&] { return ParameterValues(world).evaluate(Scalar(*text), wanted); });
}

std::pair<std::string, std::string> split_assignment(const std::string& text, const std::string& form) {
  for (std::size_t at = text.find('=', 1); at != std::string::npos; at = text.find('=', at + 1)) {
    const bool compares = std::string_view("<>!=").find(text[at - 1]) != std::string_view::npos || text[at + 1] == '=';
    if (!compares) return {trimmed(text.substr(0, at)), trimmed(text.substr(at + 1))};
  }
  throw InputError("Expected " + form + ", but found " + in_quotes(text) + ".");
}

VariedRange varied_range(const World& world, const std::string& text) {
  const auto [what, numbers] = at_place("--vary", [&] { return varied_numbers(world, text, "NAME=LOW:HIGH"); });
  return {what, numbers[0], numbers[1]};
}

SweepAxis sweep_axis(const World& world, const std::string& text) {
  const auto [what, numbers] = at_place("--vary", [&] { return varied_numbers(world, text, "NAME=LOW:HIGH:COUNT"); });
  const double count = numbers[2];
  if (count != std::floor(count) || count < 2 || count > max_sweep_runs) {
    throw InputError("COUNT is a whole number from 2 to " + std::to_string(max_sweep_runs) + ".").within("--vary");
  }
  return {{what, numbers[0], numbers[1]}, static_cast<std::size_t>(count)};
}

}  // namespace fb
