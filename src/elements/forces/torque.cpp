#include "elements/element.h"
#include "elements/forces/body_formula.h"
#include "elements/forces/formula_force.h"

namespace fb {
namespace {

/// A couple on one body, given by a formula.
class Torque : public FormulaForce {
 public:
  static constexpr Key<std::string> torque{"torque"};

  Torque(const Expression& bound, BodyVariables variables)
      : FormulaForce(FormulaSet({bound}, variables.count())), variables_(std::move(variables)) {}

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    sink.add_torque(variables_.own(), formulas().value(0, variables(motion), switches));
  }

 private:
  [[nodiscard]] std::span<const double> variables(const Motion& motion) const override {
    return variables_.values(motion);
  }

  BodyVariables variables_;
};

}  // namespace

const ElementKind& torque_kind() {
  static const ElementKind kind{
      {Section::Forces, "torque", "Torque", "Your own formula for a couple on one body.",
       force_fields({
           body_field(),
           field::required(field::formula(Torque::torque, "Torque", "Anticlockwise. It may use angle and omega.",
                                          dimension::torque, BodyVariables::locals())),
       }),
       2},
      [](PartReader& reader, SystemBuilder& builder) {
        BodyVariables variables(reader.system(), reader.turning_body(key::body));
        const Expression bound = variables.bind(reader, Torque::torque);
        builder.add_force(reader, ForceKind::Applied, std::make_unique<Torque>(bound, variables));
      }};
  return kind;
}

}  // namespace fb
