#include "elements/element.h"

namespace fb {
namespace {

/// τ = −k·twist − damping·twist′; U = ½ k twist².
class TorsionSpring : public Force {
 public:
  static constexpr Key<Scalar> damping{"damping"};

  explicit TorsionSpring(const PartReader& reader)
      : axle_(Axle::read(reader)),
        stiffness_(reader.number(key::stiffness)),
        rest_angle_(reader.optional_number(body_key::angle).value_or(axle_.angle(reader.system().start))),
        damping_(reader.number(damping)) {}

  void apply(const Motion& motion, Switches /*switches*/, ForceSink& sink) const override {
    const double torque = -stiffness_ * twist(motion) - damping_ * axle_.spin(motion);
    sink.add_torque(axle_.body, torque);
    if (axle_.base) sink.add_torque(*axle_.base, -torque);
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    return stiffness_ * twist(motion) * twist(motion) / 2;
  }

  [[nodiscard]] double dissipation(const Motion& motion, Switches /*switches*/) const override {
    return damping_ * axle_.spin(motion) * axle_.spin(motion);
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, Switches /*switches*/) const override {
    LinkState state = axle_.link(motion, LinkShape::Twist);
    state.length = axle_.angle(motion);
    state.rest_length = rest_angle_;
    return state;
  }

 private:
  [[nodiscard]] double twist(const Motion& motion) const { return axle_.angle(motion) - rest_angle_; }

  Axle axle_;
  double stiffness_;
  double rest_angle_;
  double damping_;
};

}  // namespace

const ElementKind& torsion_spring_kind() {
  namespace dim = dimension;
  static const ElementKind kind{
      {Section::Forces, "torsion_spring", "Torsion spring", "Turns a body back toward one angle.",
       force_fields({
           body_field(),
           base_field(),
           field::required(field::number(key::stiffness, "Stiffness", "Torque per angle.", dim::torque / dim::angle,
                                         Bounds::NotNegative)),
           field::number(body_key::angle, "Rest angle", "From the base. If empty, as at the start.", dim::angle,
                         Bounds::Any),
           field::number(TorsionSpring::damping, "Damping", "Torque per angular velocity.",
                         dim::torque / dim::angular_speed, Bounds::NotNegative, 0),
       }),
       2},
      [](PartReader& reader, SystemBuilder& builder) {
        builder.add_force(reader, ForceKind::Spring, std::make_unique<TorsionSpring>(reader));
      }};
  return kind;
}

}  // namespace fb
