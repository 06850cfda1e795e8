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
      : FormulaForce(FormulaSet({bound}, locals().size())), span_(Span::read(reader)), system_(&reader.system()) {
    if (!depends_on_distance_alone(bound)) return;
    const std::span<const double> start = values_at(system_->start);
    potential_.emplace(bound, std::vector<double>{start[0], 0, 0, 0, start[4], start[5]});
  }

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    sink.add_pair(span_.first, span_.second, repulsion(motion, switches) * direction(span_.apart(motion)), motion);
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    return potential_ ? potential_->at(norm(span_.apart(motion))) : 0;
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, Switches switches) const override {
    return span_.link(motion, LinkShape::Field, -repulsion(motion, switches));
  }

 private:
  [[nodiscard]] bool depends_on_distance_alone(const Expression& bound) const {
    if (bound->operation != Operation::Variable)
      return std::ranges::all_of(bound->arguments,
                                 [&](const Expression& each) { return depends_on_distance_alone(each); });
    const std::string_view name = locals()[bound->slot];
    return name == "r" || (name == "m1" && node_of(span_.first).burns.empty()) ||
           (name == "m2" && node_of(span_.second).burns.empty());
  }

  [[nodiscard]] const Particle& node_of(const Anchor& end) const { return system_->nodes[end.node]; }
  std::span<const double> values_at(const Motion& motion) const {
    const Vec2 apart = span_.apart(motion);
    const Vec2 parting = span_.parting(motion);
    values_ = {norm(apart),
               norm(parting),
               dot(direction(apart), parting),
               motion.time,
               node_of(span_.first).mass_at(motion.time),
               node_of(span_.second).mass_at(motion.time)};
    return values_;
  }
  [[nodiscard]] std::span<const double> variables(const Motion& motion) const override { return values_at(motion); }
  [[nodiscard]] double repulsion(const Motion& motion, Switches switches) const {
    return formulas().value(0, variables(motion), switches);
  }

  Span span_;
  const System* system_;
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
