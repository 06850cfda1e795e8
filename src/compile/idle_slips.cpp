#include <algorithm>
#include "compile/slips.h"
#include "formula/text.h"
#include "model/amount.h"

namespace fb {
namespace {

void find_idle_drag(const System& system, std::vector<std::string>& warnings) {
  constexpr Key<Scalar> coefficient{"cd"};
  for (const Part& force : system.world.forces) {
    if (force.kind().key != "drag" || !force.get(key::enabled)) continue;
    const std::string body = body_in(force.get(key::body));
    const bool has_radius = system.nodes[system.names.at(body).index].radius > 0;
    if (!has_radius && system.parameters.evaluate(force, coefficient) > 0) {
      warnings.push_back("The drag coefficient of " + force.name() + " does nothing, because " + body +
                         " has no radius. Give " + body + " a radius.");
    } else if (!force.has(coefficient) && !force.has(Key<Scalar>{"linear"}) && !force.has(Key<Scalar>{"quadratic"})) {
      warnings.push_back("The drag " + force.name() + " does nothing. Give it a drag coefficient (cd)" +
                         (has_radius ? "" : " and give " + body + " a radius") +
                         ", or give it a linear or quadratic part.");
    }
  }
}

// A slider that has brought gravity to 0 was meant to.
void find_idle_gravity(const System& system, std::span<const WorldFormula> formulas,
                       std::vector<std::string>& warnings) {
  const World& world = system.world;
  if (system.parameters.gravity() != 0 || !is_bare(world.settings.get(settings_key::gravity))) return;
  for (const WorldFormula& formula : formulas) {
    const bool moves_something = formula.part.section == Section::Forces || formula.part.section == Section::Bodies;
    if (formula.text == nullptr || (formula.parameter == nullptr && !moves_something)) continue;
    const Wanted wanted = formula.parameter != nullptr
                              ? system.parameters.vocabulary()(formula.parameter->name).value_or(std::nullopt)
                              : formula.wanted(world);
    const bool may_be_grams = !wanted || wanted->time == 0;
    if (!may_be_grams && formula.reads(world, "g"))
      warnings.push_back("In " + formula.place(world) +
                         ", g is this world's gravity, which is 0. For the Earth's, write 9.81 [m/s²].");
  }
}

void find_idle_angles(const System& system, std::vector<std::string>& warnings) {
  const auto is_in_degrees = [](const Scalar& number) {
    const auto* text = std::get_if<std::string>(&number);
    return text != nullptr && text->ends_with("°") && is_bare(text->substr(0, text->rfind("°")));
  };
  for (std::size_t index = 0; index < system.body_count(); ++index) {
    const Part& body = system.world.bodies[index];
    const bool has_idle_angle = body.has(body_key::angle) && system.nodes[index].inertia == 0 &&
                                !body.has(body_key::shape) && !body.has(body_key::marks) &&
                                system.start.velocity(index) != Vec2{};
    if (has_idle_angle || (body.has(body_key::velocity) && is_in_degrees(body.get(body_key::velocity).y))) {
      warnings.push_back("That angle does not aim " + body.name() +
                         R"(. To aim it, write its velocity as {"speed": …, "angle": …}.)");
    }
  }
}

}  // namespace

std::vector<std::string> idle_slips(const System& system, std::span<const WorldFormula> formulas) {
  std::vector<std::string> warnings;
  find_idle_drag(system, warnings);
  find_idle_gravity(system, formulas, warnings);
  find_idle_angles(system, warnings);
  return warnings;
}

}  // namespace fb
