#include <algorithm>
#include <array>
#include <optional>

#include "elements/element.h"
#include "elements/forces/formula_force.h"
#include "elements/forces/radial_potential.h"

namespace fb {
namespace {

/// A force along the line between two ends, repelling if its magnitude is positive.
class Central : public FormulaForce {
 public:
  static constexpr Key<std::string> magnitude{"magnitude"};
  static std::vector<std::string_view> locals() { return {"r", "v", "vr", "t", "m1", "m2"}; }

  Central(PartReader& reader, const Expression& bound)
      : FormulaForce(FormulaSet({bound}, locals().size())),
        span_(Span::read(reader)),
        first_mass_(reader.system().nodes[span_.first].mass),
        second_mass_(reader.system().nodes[span_.second].mass) {
    if (!depends_on_distance_alone(bound)) return;
    const double distance = norm(span_.apart(reader.system().start));
    potential_.emplace(bound, std::vector<double>{distance, 0, 0, 0, first_mass_, second_mass_});
  }

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    sink.add_pair(span_.first, span_.second, repulsion(motion, switches) * direction(span_.apart(motion)));
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    return potential_ ? potential_->at(norm(span_.apart(motion))) : 0;
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, Switches switches) const override {
    return span_.link(motion, LinkShape::Field, -repulsion(motion, switches));
  }

 private:
  static bool depends_on_distance_alone(const Expression& bound) {
    if (bound->operation != Operation::Variable)
      return std::ranges::all_of(bound->arguments, depends_on_distance_alone);
    const std::string_view name = locals()[bound->slot];
    return name == "r" || name == "m1" || name == "m2";
  }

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
  std::optional<RadialPotential> potential_;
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
        const Expression bound = reader.formula(Central::magnitude, Central::locals());
        builder.add_force(reader, ForceKind::Field, std::make_unique<Central>(reader, bound));
      }};
  return kind;
}

}  // namespace fb
