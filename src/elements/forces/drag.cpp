#include <numbers>

#include "elements/element.h"

namespace fb {
namespace {

/// F = −(b + (c + ½ ρ cd π r²) |v|) v.
class Drag : public Force {
 public:
  static constexpr Key<Scalar> linear{"linear"};
  static constexpr Key<Scalar> quadratic{"quadratic"};
  static constexpr Key<Scalar> coefficient{"cd"};
  static constexpr Key<Scalar> density{"density"};

  explicit Drag(const PartReader& reader) : body_(reader.anchor(key::body)), linear_(reader.number(linear)) {
    const double radius = reader.system().nodes[body_.node].radius;
    const double area = std::numbers::pi * radius * radius;
    quadratic_ = reader.number(quadratic) + reader.number(density) * reader.number(coefficient) * area / 2;
  }

  void apply(const Motion& motion, Switches /*switches*/, ForceSink& sink) const override {
    const Vec2 velocity = body_.velocity(motion);
    sink.add(body_, -(linear_ + quadratic_ * norm(velocity)) * velocity, motion);
  }

  [[nodiscard]] double dissipation(const Motion& motion, Switches /*switches*/) const override {
    const double speed = norm(body_.velocity(motion));
    return (linear_ + quadratic_ * speed) * speed * speed;
  }

 private:
  Anchor body_;
  double linear_;
  double quadratic_ = 0;
};

}  // namespace

const ElementKind& drag_kind() {
  namespace dim = dimension;
  static const ElementKind kind{
      {Section::Forces, "drag", "Drag", "Air or water resistance, against the velocity.",
       force_fields({
           body_field(),
           field::number(Drag::linear, "Linear", "b in F = b v.", dim::damping, Bounds::NotNegative, 0),
           field::number(Drag::quadratic, "Quadratic", "c in F = c v².", dim::damping / dim::speed, Bounds::NotNegative,
                         0),
           field::number(Drag::coefficient, "Drag coefficient", "0.47 for a sphere. It uses the body's radius.",
                         dim::none, Bounds::NotNegative, 0),
           field::number(Drag::density, "Fluid density", "1.225 for air.", {.length = -3, .mass = 1},
                         Bounds::NotNegative, 1.225),
       })},
      [](PartReader& reader, SystemBuilder& builder) {
        builder.add_force(reader, ForceKind::Drag, std::make_unique<Drag>(reader));
      }};
  return kind;
}

}  // namespace fb
