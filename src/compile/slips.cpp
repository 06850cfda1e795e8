#include "compile/slips.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>

#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

struct LocalVariable {
  std::string meaning;
  std::optional<double> at_the_start;
};

LocalVariable local_of_body(const System& system, const std::string& body, const std::string& name) {
  const Anchor anchor = system.anchor_named(body);
  const std::size_t node = anchor.node;
  const Vec2 position = anchor.position(system.start);
  const Vec2 velocity = anchor.velocity(system.start);
  const std::map<std::string, LocalVariable> all{
      {"x", {"the x of " + body, position.x}},         {"y", {"the y of " + body, position.y}},
      {"vx", {"the vx of " + body, velocity.x}},       {"vy", {"the vy of " + body, velocity.y}},
      {"v", {"the speed of " + body, norm(velocity)}}, {"m", {"the mass of " + body, system.nodes[node].mass}}};
  return all.contains(name) ? all.at(name) : LocalVariable{"the force's own variable"};
}

LocalVariable local_of_pair(const System& system, const Ends& ends, const std::string& name) {
  struct EndState {
    Vec2 position;
    Vec2 velocity;
    double mass = 0;
  };
  const auto state_of = [&](const End& end) {
    if (const Point* point = std::get_if<Point>(&end))
      return EndState{system.parameters.evaluate(*point, dimension::length)};
    const Anchor anchor = system.anchor_named(std::get<std::string>(end));
    return EndState{anchor.position(system.start), anchor.velocity(system.start), system.nodes[anchor.node].mass};
  };
  const EndState first = state_of(ends.front());
  const EndState second = state_of(ends.back());
  const Vec2 apart = first.position - second.position;
  const Vec2 parting = first.velocity - second.velocity;
  const std::map<std::string, LocalVariable> all{
      {"r", {"the distance between its ends", norm(apart)}},
      {"v", {"the relative speed of its ends", norm(parting)}},
      {"vr", {"the speed at which its ends part", dot(direction(apart), parting)}},
      {"m1", {"the mass of its first end", first.mass}},
      {"m2", {"the mass of its second end", second.mass}}};
  return all.contains(name) ? all.at(name) : LocalVariable{"the force's own variable"};
}

LocalVariable local_variable(const System& system, PartRef ref, const std::string& name) {
  const Part& part = system.world.part(ref);
  if (ref.section != Section::Forces) return {"the place along the curve"};
  if (part.has(key::body)) return local_of_body(system, part.get(key::body), name);
  return local_of_pair(system, part.get(key::between), name);
}

bool is_hidden(const System& system, const WorldFormula& formula, const std::string& name) {
  const World& world = system.world;
  const std::optional<double> value = system.parameters.find(name);
  if (!value || !formula.has_local(world, name)) return false;
  // Nobody takes the x of y(x) for a parameter, unless that has no other use.
  if (formula.part.section == Section::Tracks) {
    return std::ranges::none_of(formulas_in(world), [&](const WorldFormula& each) { return each.reads(world, name); });
  }
  const std::optional<double> local = local_variable(system, formula.part, name).at_the_start;
  return !local || std::abs(*local - *value) > tolerance::typed_digits * std::abs(*value);
}

// As in e^(-t), where a parameter e, such as a restitution, takes the place of 2.718….
bool has_exponential(const World& world, const WorldFormula& formula, const Expression& tree) {
  if (tree->operation == Operation::Power && tree->arguments.front()->name == "e" &&
      std::ranges::any_of(names_in(tree->arguments.back()),
                          [&](const Expression& name) { return formula.has_local(world, name->name); })) {
    return true;
  }
  return std::ranges::any_of(tree->arguments,
                             [&](const Expression& each) { return has_exponential(world, formula, each); });
}

std::vector<std::string> hiding_slips(const System& system, std::span<const WorldFormula> formulas) {
  std::vector<std::string> warnings;
  for (const WorldFormula& formula : formulas) {
    if (formula.field == nullptr || formula.field->locals.empty()) continue;
    for (const std::string& name : hidden_parameters(system, formula.part, *formula.field)) {
      warnings.push_back("In " + place_of(system.world, formula.part) + ", " + name + " is " +
                         local_variable(system, formula.part, name).meaning + ", not the parameter " + name + " = " +
                         rounded_text(system.parameters.find(name).value_or(0)) +
                         ". To use the parameter there, rename it, for example to " + name + "_0.");
    }
    const std::optional<double> e = system.parameters.find("e");
    if (e && std::abs(*e - std::numbers::e) > tolerance::typed_conversion &&
        has_exponential(system.world, formula, formula.parsed())) {
      warnings.push_back("In " + place_of(system.world, formula.part) + ", e is the parameter e = " + rounded_text(*e) +
                         ", not 2.718. For the exponential, write exp(…).");
    }
  }
  return warnings;
}

}  // namespace

std::vector<std::string> hidden_parameters(const System& system, PartRef part, const Field& field) {
  const auto is_parameter = [&](std::string_view name) {
    return system.parameters.find(std::string(name)).has_value();
  };
  const WorldFormula formula{
      .text = std::get_if<std::string>(system.world.part(part).given(field.key)), .field = &field, .part = part};
  std::vector<std::string> names;
  if (formula.text == nullptr || std::ranges::none_of(field.locals, is_parameter)) return names;
  for (const Expression& name : names_in(formula.parsed())) {
    if (std::ranges::count(names, name->name) == 0 && is_hidden(system, formula, name->name)) {
      names.push_back(name->name);
    }
  }
  return names;
}

std::vector<std::string> likely_slips(const System& system) {
  constexpr std::size_t most_of_a_kind = 5;
  const std::vector<WorldFormula> formulas = formulas_in(system.world);
  std::vector<std::string> warnings;
  for (const std::vector<std::string>& kind :
       {unit_slips(system, formulas), amount_slips(system, formulas), degree_slips(system, formulas),
        hiding_slips(system, formulas), idle_slips(system, formulas)}) {
    const std::size_t limit = warnings.size() + most_of_a_kind;
    for (const std::string& warning : kind) {
      if (warnings.size() < limit && std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
  return warnings;
}

}  // namespace fb
