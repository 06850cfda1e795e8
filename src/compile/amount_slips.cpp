#include <algorithm>
#include "compile/slips.h"
#include "engine/observe/quantity.h"
#include "formula/text.h"
#include "model/spelling_out.h"

namespace fb {
namespace {

void warn_of_products(const std::string& place, const std::vector<Amount>& amounts,
                      std::vector<std::string>& warnings) {
  for (const Amount& amount : amounts) {
    warnings.push_back("In " + place + ": " + in_quotes(amount.number + " " + amount.symbol) +
                       " is taken as a product. To say so, write " + amount.number + "*" + amount.symbol +
                       "; for the unit, write " + amount.bracketed() + ".");
  }
}

std::vector<Amount> doubts_of_parameter(const System& system, const WorldFormula& value,
                                        std::span<const WorldFormula> formulas) {
  const std::string& name = value.parameter->name;
  const Vocabulary vocabulary = system.parameters.vocabulary();
  const std::optional<Amount> whole = amount_in(*value.text);
  if (!whole) return doubtful_amounts(*value.text, vocabulary(name).value_or(std::nullopt), vocabulary);
  const bool matters =
      std::ranges::count(system.parameters.in_doubt(), name) > 0 &&
      std::ranges::any_of(formulas, [&](const WorldFormula& each) { return each.reads(system.world, name); });
  return matters ? std::vector{*whole} : std::vector<Amount>();
}

Vocabulary with_quantities(const System& system, const Vocabulary& locals) {
  return system.parameters.vocabulary([&system, locals](const std::string& name) {
    const std::optional<Wanted> local = locals ? locals(name) : std::nullopt;
    return local ? local : dimension_if_quantity(system, name);
  });
}

}  // namespace

std::vector<std::string> amount_slips(const System& system, std::span<const WorldFormula> formulas) {
  const World& world = system.world;
  std::vector<std::string> warnings;
  for (const WorldFormula& formula : formulas) {
    if (formula.text == nullptr) continue;
    const std::vector<Amount> doubts =
        formula.parameter != nullptr
            ? doubts_of_parameter(system, formula, formulas)
            : doubtful_amounts(*formula.text, formula.wanted(world), with_quantities(system, formula.locals(world)));
    if (!doubts.empty()) warn_of_products(formula.place(world), doubts, warnings);
  }
  return warnings;
}

std::vector<std::string> amount_slips(const System& system, const std::string& place, const std::string& formula,
                                      Wanted wanted) {
  std::vector<std::string> warnings;
  warn_of_products(place, doubtful_amounts(formula, wanted, with_quantities(system, {})), warnings);
  return warnings;
}

}  // namespace fb
