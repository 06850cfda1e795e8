#include "compile/materials.h"

#include <array>

#include "elements/forces/formula_force.h"
#include "elements/system_builder.h"
#include "formula/text.h"
#include "model/bounds.h"

namespace fb {
namespace {

/// No force at all. It makes the steps find each patch of a track's coefficients that one point of a body comes to.
class PatchWatch : public FormulaForce {
 public:
  PatchWatch(const std::vector<Expression>& formulas, const Anchor& point)
      : FormulaForce(FormulaSet(formulas, 2)), point_(point) {}
  void apply(const Motion& /*motion*/, Switches /*switches*/, ForceSink& /*sink*/) const override {}

 private:
  [[nodiscard]] std::span<const double> variables(const Motion& motion) const override {
    place_ = {point_.position(motion).x, point_.position(motion).y};
    return place_;
  }

  Anchor point_;
  mutable std::array<double, 2> place_{};
};

PartRef body_or_track(const System& system, const std::string& name) {
  const auto found = system.names.find(name);
  if (found != system.names.end() &&
      (found->second.section == Section::Bodies || found->second.section == Section::Tracks))
    return found->second;
  throw InputError("There is no body or track named " + in_quotes(name) + ".");
}

void read_exception(const PairRule& rule, System& system) {
  const std::pair<PartRef, PartRef> pair =
      std::minmax({body_or_track(system, rule.first), body_or_track(system, rule.second)});
  if (pair.first == pair.second || pair.first.section != Section::Bodies)
    throw InputError("It needs two bodies, or a body and a track.");
  const auto [entry, is_new] = system.exceptions.try_emplace(pair);
  if (!is_new) throw InputError(rule.first + " and " + rule.second + " are listed twice.");
  const auto value_of = [&](const Scalar& scalar) {
    const double value = system.parameters.evaluate(scalar, dimension::none);
    check_bounds(value, Bounds::NotNegative);
    return value;
  };
  PairException& exception = entry->second = {.sticks = rule.sticks, .collides = rule.collides};
  if (rule.restitution) exception.restitution = at_place("restitution", [&] { return value_of(*rule.restitution); });
  if (!rule.static_friction && !rule.kinetic_friction) return;
  at_place("friction", [&] {
    const double kinetic = value_of(rule.kinetic_friction.value_or(0.0));
    const double at_rest = value_of(rule.static_friction.value_or(kinetic));
    if (at_rest < kinetic) throw InputError("Static friction cannot be less than kinetic friction.");
    exception.friction = Friction{at_rest, kinetic, !rule.kinetic_friction};
  });
}

}  // namespace

std::optional<Friction> read_friction(const PartReader& reader) {
  const std::optional<double> at_rest = reader.optional_number(key::static_friction);
  const std::optional<double> kinetic = reader.optional_number(key::kinetic_friction);
  if (!at_rest && !kinetic) return std::nullopt;
  const Friction friction{at_rest.value_or(kinetic.value_or(0)), kinetic.value_or(0),
                          !reader.part().has(key::kinetic_friction)};
  if (friction.at_rest < friction.kinetic) {
    throw InputError("Static friction cannot be less than kinetic friction.").within("friction.static");
  }
  return friction;
}

void read_pair_exceptions(const PartReader& settings, System& system) {
  if (!settings.part().get(settings_key::collisions)) return;
  const PairRules rules = settings.part().get(settings_key::collision_pairs);
  for (std::size_t i = 0; i < rules.size(); ++i)
    at_place("collisions.pairs, item " + std::to_string(i + 1), [&] { read_exception(rules[i], system); });
}

void read_varying_material(const PartReader& reader, System& system, Surface& surface) {
  std::vector<Expression> formulas;
  const auto read = [&](Key<Scalar> key) {
    const std::optional<Expression> formula = reader.varying_number(key);
    if (formula) formulas.push_back(*formula);
    return formula ? std::optional<Evaluator>(*formula) : std::nullopt;
  };
  VaryingMaterial varying{read(key::static_friction), read(key::kinetic_friction), read(key::restitution),
                          surface.material.friction};
  if (formulas.empty()) return;
  if (varying.at_rest) surface.material.friction.lacks_kinetic = !reader.part().has(key::kinetic_friction);
  surface.varying = std::make_shared<VaryingMaterial>(std::move(varying));
  for (const std::size_t body : surface.bodies) {
    for (std::size_t probe = 0; probe < system.nodes[body].probes.size(); ++probe)
      SystemBuilder(system).add_force(
          {std::make_unique<PatchWatch>(formulas, system.probe_of(body, probe)), {ForceKind::Friction, reader.ref()}});
  }
}

}  // namespace fb
