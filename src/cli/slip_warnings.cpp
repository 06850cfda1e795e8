#include "cli/slip_warnings.h"

#include <algorithm>

#include "compile/compile.h"
#include "compile/slips.h"

namespace fb {
namespace {

void add_new_warnings(Outcome& outcome, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    if (std::ranges::count(outcome.warnings, warning) == 0) outcome.warnings.push_back(warning);
  }
}

std::vector<std::string> degree_slips_at_the_top(const World& world, const VariedRange& range) {
  // A range such as 0:10 is a generous full turn.
  constexpr double beyond_two_turns = 15;
  if (range.high < beyond_two_turns) return {};
  try {
    const std::shared_ptr<const System> system = compile(adjusted(world, {range}, {range.high}));
    return degree_slips(*system, formulas_in(system->world));
  } catch (const InputError&) {
    return {};  // that end makes no valid world
  }
}

}  // namespace

void warn_of_flag(Outcome& outcome, const System& system, const std::string& flag,
                  const std::vector<std::string>& formulas, Wanted wanted) {
  for (const std::string& formula : formulas) {
    if (formula.empty()) continue;
    add_new_warnings(outcome, degree_slips(system, flag, formula));
    add_new_warnings(outcome, amount_slips(system, flag, formula, wanted));
  }
}

void warn_of_search(Outcome& outcome, const World& world, const std::vector<VariedRange>& ranges) {
  // A run that is reported has brought its own.
  if (!outcome.time) add_new_warnings(outcome, compile(world)->warnings);
  for (const VariedRange& range : ranges) add_new_warnings(outcome, degree_slips_at_the_top(world, range));
}

}  // namespace fb
