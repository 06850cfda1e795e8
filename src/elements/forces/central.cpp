#include <array>

#include "elements/element.h"
#include "elements/forces/formula_force.h"

namespace fb {
namespace {

/// A force along the line between two ends, repelling if its magnitude is positive.
class Central : public FormulaForce {
 public:
  static constexpr Key<std::string> magnitude{"magnitude"};
  static std::vector<std::string_view> locals() { return {"r", "v", "vr", "t", "m1", "m2"}; }

  explicit Central(PartReader& reader)
      : FormulaForce(FormulaSet({reader.formula(magnitude, locals())}, locals().size())),
        span_(Span::read(reader)),
        first_mass_(reader.system().nodes[span_.first].mass),
        second_mass_(reader.system().nodes[span_.second].mass) {}

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    sink.add_pair(span_.first, span_.second, repulsion(motion, switches) * direction(span_.apart(motion)));
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, Switches switches) const override {
    return span_.link(motion, LinkShape::Field, -repulsion(motion, switches));
  }

 private:
  [[nodiscard]] std::span<const double> variables(const Motion& motion) const override {
    const Vec2 apart = span_.apart(motion);
    const Vec2 parting = span_.parting(motion);
    values_ = {norm(apart), norm(parting), dot(direction(apart), parting), motion.time, first_mass_, second_mass_};
    return values_;
  }
  [[nodiscard]] double repulsion(const Motion& motion, Switches switches) const {
    return formulas().value(0, variables(motion), switches);
  }

  Span span_;
  double first_mass_;
  double second_mass_;
  mutable std::array<double, 6> values_{};
};

}  // namespace

const ElementKind& central_kind() {
  static const ElementKind kind{
      {Section::Forces, "central", "Central force", "Your own formula for a force between two ends.",
       force_fields({
           between_field(),
           field::required(field::formula(Central::magnitude, "Magnitude", "Positive repels.", dimension::force,
                                          Central::locals())),
       })},
      [](PartReader& reader, SystemBuilder& builder) {
        builder.add_force(reader, ForceKind::Field, std::make_unique<Central>(reader));
      }};
  return kind;
}

}  // namespace fb
