#include <algorithm>

#include "elements/element.h"
#include "elements/forces/body_formula.h"
#include "elements/forces/formula_force.h"

namespace fb {
namespace {

/// Thrust = rate × exhaust speed, while the fuel lasts. The fuel is at the centre of mass, so the inertia stays.
class Rocket : public FormulaForce {
 public:
  static constexpr Key<Scalar> rate{"rate"};
  static constexpr Key<Scalar> exhaust{"exhaust"};
  static constexpr Key<Scalar> fuel{"fuel"};
  static constexpr Key<std::string> angle{"angle"};

  Rocket(double thrust, const Expression& bound, BodyVariables variables)
      : FormulaForce(FormulaSet({bound}, variables.count())), variables_(std::move(variables)), thrust_(thrust) {}

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    sink.add(variables_.own(), turned({thrust_, 0}, formulas().value(0, variables(motion), switches)), motion);
  }

 private:
  [[nodiscard]] std::span<const double> variables(const Motion& motion) const override {
    return variables_.values(motion);
  }

  BodyVariables variables_;
  double thrust_;
};

// The fuel is all there at the start of the run.
Burn burn_of(const PartReader& reader) {
  const double rate = reader.number(Rocket::rate);
  const Alterations& altered = reader.system().alterations;
  const double from = std::max(altered.time.value_or(reader.system().start.time),
                               reader.optional_number(key::from).value_or(-infinity));
  const double cut_off = std::max(from, reader.optional_number(key::until).value_or(infinity));
  const double burnt = altered.burnt.contains(reader.ref()) ? altered.burnt.at(reader.ref()) : 0;
  const double left = reader.number(Rocket::fuel) - burnt;
  const bool is_lit = reader.system().acts(reader.ref()) && rate > 0 && left > 0;
  return {from, is_lit ? std::min(cut_off, from + left / rate) : from, rate, burnt, reader.ref()};
}

void prepare_rocket(PartReader& reader, SystemBuilder& builder) {
  builder.add_burn(reader.anchor(key::body).node, burn_of(reader));
}

void build_rocket(PartReader& reader, SystemBuilder& builder) {
  BodyVariables variables(reader.system(), reader.anchor(key::body));
  const Expression bound = variables.bind(reader, Rocket::angle);
  const Burn burn = burn_of(reader);
  builder.add_force({.law = std::make_unique<Rocket>(burn.rate * reader.number(Rocket::exhaust), bound, variables),
                     .label = {ForceKind::Applied, reader.ref()},
                     .from = burn.from,
                     .until = burn.until});
}

}  // namespace

const ElementKind& rocket_kind() {
  const auto amount = [](Key<Scalar> key, std::string_view label, std::string_view help, Dimension unit) {
    return field::required(field::number(key, label, help, unit, Bounds::NotNegative));
  };
  static const ElementKind kind{
      {Section::Forces, "rocket", "Rocket", "Thrust from burning part of the body's mass.",
       force_fields({
           body_field(),
           amount(Rocket::rate, "Burn rate", "The mass that leaves in unit time.", dimension::mass / dimension::time),
           amount(Rocket::exhaust, "Exhaust speed", "As seen from the body.", dimension::speed),
           amount(Rocket::fuel, "Fuel", "It is part of the body's mass.", dimension::mass),
           field::required(field::formula(Rocket::angle, "Angle", "Of the thrust, anticlockwise from the right.",
                                          dimension::angle, BodyVariables::locals())),
       }),
       2},
      build_rocket,
      prepare_rocket};
  return kind;
}

}  // namespace fb
