// A kind of constraint that the product does not have, defined here alone, and anchors on a body that turns.
#include "elements/element.h"
#include "engine/core/system.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

// Keeps a body at the height where it starts, and no further left:  y − y₀ = 0  and  x − x₀ ≥ 0.
class Slot : public Constraint {
 public:
  Slot(std::size_t body, Vec2 start) : anchor_{body}, start_(start) {}

  [[nodiscard]] std::vector<RowLaw> rows() const override { return {{Sides::Both}, {Sides::One, 0.5}}; }
  void measure(std::size_t index, const Motion& motion, Row& row) const override {
    const Vec2 gradient = index == 0 ? Vec2{0, 1} : Vec2{1, 0};
    anchor_.add_to(row, gradient, motion);
    row.gap = dot(gradient, anchor_.position(motion) - start_);
    row.size = 1;
  }
  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override {
    static constexpr std::array names{ConstraintQuantity{"lift", dimension::force},
                                      ConstraintQuantity{"stop", dimension::force}};
    return names;
  }
  [[nodiscard]] double read(std::size_t quantity, const Motion& /*motion*/,
                            std::span<const RowReading> rows) const override {
    return rows[quantity].force;
  }

 private:
  Anchor anchor_;
  Vec2 start_;
};

TEST(ANewConstraint, NeedsNothingButItsRows) {
  const ElementKind slot{{Section::Constraints, "slot", "Slot", "", {field::name(), body_field()}},
                         [](PartReader& reader, SystemBuilder& builder) {
                           const std::size_t body = reader.body(key::body);
                           builder.add_constraint(reader,
                                                  std::make_unique<Slot>(body, reader.system().start.position(body)));
                         }};
  std::vector<const ElementKind*> kinds(element_kinds().begin(), element_kinds().end());
  kinds.push_back(&slot);
  World world = world_of(R"("bodies": [{"name": "A", "position": [1, 2], "velocity": [3, 0], "mass": 2}],
      "forces": [{"type": "custom", "body": "A", "x": "-6"}])");
  world.constraints.push_back(Part(slot.descriptor).set(key::name, "S").set(key::body, "A"));
  Simulation run(compile(world, kinds));
  const auto value_at = [&](double time, const std::string& formula) {
    EXPECT_EQ(run.advance(time), Progress::Reached);
    return run.value(Quantity(run.system(), formula));
  };
  // It is back at t = 2, leaves at half the speed, and has made all its bounces by t = 4.
  EXPECT_CLOSE(value_at(1, "S.lift"), 2 * g);
  EXPECT_CLOSE(value_at(1, "S.stop"), 0);
  EXPECT_CLOSE(value_at(2.5, "A.x"), 1.375);
  EXPECT_CLOSE(value_at(5, "S.stop"), 6);
  EXPECT_CLOSE(value_at(5, "A.y"), 2);
}

// Node 0 moves as (t + t²/2, 0) and node 1 holds θ = 0.3 + 2t + 3t²/2, so the anchor's x is t + t²/2 + r cos θ.
TEST(Anchors, GiveTheTorqueAndTheBiasOfABodyThatTurns) {
  const Motion motion{0, {{0, 0}, {1, 0}, {0.3, 0}, {2, 0}}};
  const Anchor anchor{0, {0.5, 0}, Turning{1, 1}};
  Row row;
  anchor.add_to(row, {1, 0}, motion);
  const std::array accelerations{Vec2{1, 0}, Vec2{3, 0}};
  double rate = 0;
  double second_rate = row.normal_bias;
  for (const Term& term : row.terms) {
    rate += dot(term.normal, motion.velocity(term.node));
    second_rate += dot(term.normal, accelerations.at(term.node));
  }
  EXPECT_CLOSE(anchor.position(motion).y, 0.5 * std::sin(0.3));
  EXPECT_CLOSE(rate, 1 - 0.5 * 2 * std::sin(0.3));
  EXPECT_CLOSE(anchor.velocity(motion).x, rate);
  EXPECT_CLOSE(second_rate, 1 - 0.5 * (3 * std::sin(0.3) + 4 * std::cos(0.3)));
}

}  // namespace
}  // namespace fb
