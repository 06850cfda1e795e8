#include "model/parameter_uses.h"
#include <algorithm>
#include <unordered_map>
#include "model/world_formulas.h"

namespace fb {
namespace {

// An amount whose unit fits says nothing about the names in it.
void find_demands_in(const std::string& text, std::optional<Demand> wanted, const NameDimensions& names,
                     const DemandSink& sink) {
  const std::optional<Amount> amount = amount_in(text);
  if (amount && (!wanted || is_same_kind(amount->unit.dimension, wanted->dimension))) return;
  try {
    // Nor does one that is compared with something: all its names are taken for units here.
    const Vocabulary vocabulary = [&](const std::string& name) {
      return parse_unit(name) && name != "t" ? std::nullopt : std::make_optional(names(name).dimension);
    };
    find_demands(parse_condition(amount ? text : spelt_out(text, std::nullopt, vocabulary)), wanted, names, sink);
  } catch (const InputError&) {
    return;  // Compiling says what is wrong, and where.
  }
}

}  // namespace

// The second search knows the other factors of more products.
ParameterUses::ParameterUses(const World& world) {
  search(world, ParameterUses());
  search(world, ParameterUses(*this));
}

void ParameterUses::search(const World& world, const ParameterUses& earlier) {
  constexpr std::size_t most_for_a_name = 8;
  std::unordered_map<std::string, const Parameter*> parameters;
  for (const Parameter& parameter : world.parameters) parameters[parameter.name] = &parameter;
  std::vector<std::pair<const Parameter*, Demand>> waiting;
  const auto note = [&](const std::string& name, Demand demand) {
    if (!parameters.contains(name)) return;
    std::vector<Demand>& known = demands_[name];
    if (std::ranges::count(known, demand) > 0 || known.size() == most_for_a_name) return;
    known.push_back(demand);
    waiting.emplace_back(parameters.at(name), demand);
  };
  const NameDimensions of_parameters = [&](const std::string& name) {
    return NameDimension{name == "g" ? dimension::acceleration : earlier.likely_dimension(name)};
  };
  for (const Parameter& parameter : world.parameters) {
    // A label g may be grams or gravities.
    const std::optional<WrittenUnit> unit = parameter.unit == "g" ? std::nullopt : parse_unit(parameter.unit);
    if (unit) note(parameter.name, {unit->dimension});
  }
  for (const WorldFormula& formula : formulas_in(world)) {
    if (formula.text == nullptr || formula.field == nullptr) continue;
    const Vocabulary locals = formula.locals(world);
    const Wanted wanted = formula.wanted(world);
    find_demands_in(
        *formula.text, wanted ? std::optional(Demand{*wanted}) : std::nullopt,
        [&](const std::string& name) { return NameDimension{locals(name).value_or(of_parameters(name).dimension)}; },
        [&](const std::string& name, Demand demand) {
          if (!locals(name)) note(name, demand);
        });
  }
  while (!waiting.empty()) {
    const auto [parameter, demand] = waiting.back();
    waiting.pop_back();
    if (const auto* text = std::get_if<std::string>(&parameter->value))
      find_demands_in(*text, demand, of_parameters, note);
  }
}

std::vector<Dimension> ParameterUses::demanded_of(const std::string& name) const {
  std::vector<Dimension> all;
  const auto found = demands_.find(name);
  if (found == demands_.end()) return all;
  for (const Demand& demand : found->second) all.push_back(demand.dimension);
  return all;
}

bool ParameterUses::is_sure_of(const std::string& name) const {
  const auto found = demands_.find(name);
  return found != demands_.end() && std::ranges::any_of(found->second, &Demand::is_sure);
}

Wanted ParameterUses::likely_dimension(const std::string& name) const {
  const auto found = demands_.find(name);
  if (found == demands_.end()) return std::nullopt;
  const Demand best = std::ranges::max(found->second, {}, &Demand::is_sure);
  const auto differs = [&](const Demand& other) { return other.is_sure == best.is_sure && other != best; };
  return std::ranges::any_of(found->second, differs) ? std::nullopt : Wanted(best.dimension);
}

}  // namespace fb
