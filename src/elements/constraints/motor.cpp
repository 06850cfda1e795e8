#include <array>

#include "elements/element.h"
#include "formula/algebra.h"

namespace fb {
namespace {

/// gap = ρ (θ − θ of the base − angle(t)), where a driven node holds ρ·angle(t).
class Motor : public Constraint {
 public:
  static constexpr Key<std::string> angle{"angle"};

  explicit Motor(PartReader& reader) : axle_(Axle::read(reader)), turning_(axle_.body.turning.value_or(Turning{})) {
    const Expression arc = number(turning_.radius) * reader.formula(angle, {"t"});
    driver_ = at_place("angle", [&] { return reader.driven_node(arc); });
    const Motion& start = reader.system().start;
    if (reader.system().alterations.joined_in.contains(reader.ref()))
      lead_ = turning_.radius * axle_.angle(start) - start.position(driver_).x;
  }

  [[nodiscard]] std::vector<RowLaw> rows() const override { return {{}}; }
  void measure(std::size_t /*index*/, const Motion& motion, Row& row) const override {
    row.size = turning_.radius;
    row.gap = turning_.radius * axle_.angle(motion) - motion.position(driver_).x - lead_;
    row.terms = {turning_.term(turning_.radius), {driver_, {-1, 0}}};
    if (axle_.base && axle_.base->turning) row.terms.push_back(axle_.base->turning->term(-turning_.radius));
  }

  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override {
    static constexpr auto all =
        std::to_array<ConstraintQuantity>({{"torque", dimension::torque}, {"error", dimension::length}});
    return all;
  }
  [[nodiscard]] double read(std::size_t quantity, const Motion& /*motion*/,
                            std::span<const RowReading> rows) const override {
    return quantity == 0 ? turning_.radius * rows.front().force : rows.front().gap;
  }
  [[nodiscard]] std::optional<LinkState> link(const Motion& motion,
                                              std::span<const RowReading> /*rows*/) const override {
    return axle_.link(motion, LinkShape::Motor);
  }

 private:
  Axle axle_;
  Turning turning_;
  std::size_t driver_ = 0;
  double lead_ = 0;  ///< one that an action joins goes on from the angle that it finds
};

}  // namespace

const ElementKind& motor_kind() {
  static const ElementKind kind{
      {Section::Constraints, "motor", "Motor", "Turns a body as a formula says, with whatever torque that takes.",
       constraint_fields({body_field(), base_field(),
                          field::required(field::formula(Motor::angle, "Angle(t)", "From the base, anticlockwise.",
                                                         dimension::angle, {"t"}))}),
       2},
      [](PartReader& reader, SystemBuilder& builder) {
        builder.add_constraint(reader, std::make_unique<Motor>(reader));
      }};
  return kind;
}

}  // namespace fb
