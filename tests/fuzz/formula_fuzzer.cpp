#include <array>
#include <cmath>
#include <vector>

#include "formula/evaluator.h"
#include "formula/switched_formula.h"
#include "fuzz/fuzzer.h"

namespace fb {
namespace {

constexpr std::array sample_values{0.75, -2.0};

Expression with_variables(const Expression& parsed, std::string_view text) {
  return bind_names(parsed, text, [](const std::string& name) { return variable(name == "x" ? 0 : 1); });
}

void check_printing(const Expression& parsed, double value) {
  // A long sum is regrouped as it is read, which changes its rounding.
  if (parsed->size > 32) return;
  const std::string printed = to_text(parsed);
  try {
    const double again = Evaluator(with_variables(parse_formula(printed), printed))(sample_values);
    require(again == value || (std::isnan(again) && std::isnan(value)), "the same value from " + printed);
  } catch (const InputError& error) {
    require(printed.size() > max_formula_characters, std::string("reading what was printed: ") + error.what());
  }
}

void check_switches(const Expression& bound) {
  const SwitchedFormula held(bound, sample_values.size());
  std::vector<double> modes(held.switch_count());
  held.choose_modes(sample_values, modes);
  for (std::size_t index = 0; index < modes.size(); ++index) {
    require(!std::isnan(modes[index]) && !std::isnan(held.margin(index, sample_values, modes)), "modes are defined");
  }
  static_cast<void>(held.derivative(0).derivative(0).value(sample_values, modes));
}

}  // namespace

void try_input(std::string_view bytes) {
  require(rename_in_formula(bytes, "x", "x") == bytes, "renaming keeps the rest as typed");
  try {
    const Expression parsed = parse_condition(bytes);
    const Expression bound = with_variables(parsed, bytes);
    check_printing(parsed, Evaluator(bound)(sample_values));
    check_switches(bound);
    to_text(derivative(parsed, "x"));
  } catch (const InputError& error) {
    const Spot spot = error.spot().value_or(Spot{});
    require(spot.offset + spot.length <= bytes.size(), "the spot is within the formula");
  }
}

}  // namespace fb
