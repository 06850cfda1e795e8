#include "compile/triggers.h"
#include <algorithm>
#include "engine/observe/quantity.h"
#include "formula/reading_names.h"

namespace fb {
namespace {

// How far a condition is from holding. Of two that must both hold, the further one decides.
Expression shortfall(const Expression& condition, Comparison& comparison, const std::string& text) {
  const std::vector<Expression>& sides = condition->arguments;
  switch (condition->operation) {
    case Operation::Less:
    case Operation::LessOrEqual:
      comparison = condition->operation == Operation::Less ? Comparison::Below : Comparison::AtMost;
      return combine(Operation::Subtract, {sides[0], sides[1]});
    case Operation::Greater:
    case Operation::GreaterOrEqual:
      comparison = condition->operation == Operation::Greater ? Comparison::Below : Comparison::AtMost;
      return combine(Operation::Subtract, {sides[1], sides[0]});
    case Operation::Equal: comparison = Comparison::Equal; return combine(Operation::Subtract, {sides[0], sides[1]});
    case Operation::And:
    case Operation::Or: {
      std::vector<Expression> parts;
      bool reaching_counts = false;
      for (const Expression& side : sides) {
        const Expression part = shortfall(side, comparison, text);
        parts.push_back(comparison == Comparison::Equal ? combine(Operation::Abs, {part}) : part);
        reaching_counts = reaching_counts || comparison != Comparison::Below;
      }
      comparison = reaching_counts ? Comparison::AtMost : Comparison::Below;
      return combine(condition->operation == Operation::And ? Operation::Max : Operation::Min, parts);
    }
    default:
      throw InputError("A condition compares two things with =, <, >, <= or >=, as in A.y = 0.", text,
                       {0, text.size()});
  }
}

PartRef read_subject(const PartReader& reader, const System& system, EventKind event) {
  const std::string name = reader.part().get(halt_key::of);
  if (event != EventKind::Slack && event != EventKind::Taut) return body_ref(reader.body_named(name));
  const auto found = system.names.find(name);
  if (found == system.names.end() || found->second.section != Section::Constraints ||
      !system.constraints[found->second.index].can_go_slack()) {
    throw InputError("There is no cable named \"" + name + "\" that can go slack.");
  }
  return found->second;
}

// A halt ends no step, so what it marks is not known in time to the others that watch that step.
void refuse_moments_of_halts(const System& system, const CheckedFormula& condition) {
  for (const Expression& name : names_in(condition.tree)) {
    const std::optional<ReadingCall> call = reading_call(name->name);
    const auto moment = call ? system.names.find(call->arguments.front()) : system.names.end();
    if (moment != system.names.end() && moment->second.section == Section::Halts)
      throw InputError("A condition cannot read the moment of a halt. Mark that moment with an action.", condition.text,
                       name->spot);
  }
}

/// As t = 0 is. It has one moment only, so if that is the start, the start is meant.
bool is_a_time(const System& system, const Expression& gap) {
  const auto is_clock_or_constant = [](const Expression& name) {
    return name->name.find_first_of(".(") == std::string::npos;
  };
  if (!std::ranges::all_of(names_in(gap), is_clock_or_constant)) return false;
  const Scope scope = [&](const std::string& name) {
    return name == "t" ? std::optional(variable(0)) : system.parameters.scope()(name);
  };
  const Expression bound = bind_names(gap, "", scope);
  const Expression slope = derivative(bound, 0);
  return slope->operation == Operation::Number && slope->number != 0 && SwitchedFormula(bound, 1).switch_count() == 0;
}

}  // namespace

Halt read_trigger(const PartReader& reader) {
  using namespace halt_key;
  const Part& part = reader.part();
  const System& system = reader.system();
  const bool is_action = reader.ref().section == Section::Actions;
  if (part.has(when) == part.has(on))
    throw InputError((is_action ? "An action" : "A halt") + std::string(R"( has either "when" or "on".)"));
  Halt halt{.tolerance = reader.optional_number(halt_key::tolerance),
            .count = static_cast<std::size_t>(reader.optional_number(count).value_or(1)),
            .repeats = !is_action || !part.has(count)};
  if (part.has(on)) {
    const auto event = reader.choice<EventKind>(on);
    halt.event = event;
    if (part.has(of)) halt.subject = at_place("of", [&] { return read_subject(reader, system, event); });
    return halt;
  }
  if (part.has(of)) throw InputError(R"(It goes with "on", not with "when".)").within("of");
  at_place("when", [&] {
    const CheckedFormula condition = parse_quantities(system, part.get(when), std::nullopt, parse_condition);
    refuse_moments_of_halts(system, condition);
    const Expression gap = shortfall(condition.tree, halt.comparison, condition.text);
    halt.gap = std::make_shared<Quantity>(system, condition.text, gap);
    halt.counts_the_start = is_action && halt.comparison != Comparison::Below && is_a_time(system, gap);
  });
  return halt;
}

}  // namespace fb
