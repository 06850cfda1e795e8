#include <cmath>
#include <numbers>

#include "app/support/panel_test.h"

namespace fb {
namespace {

class BuilderTest : public PanelTest {
 protected:
  BuilderTest() { open(R"({"freebody": 1, "gravity": 10})"); }

  void build(const QString& builder, std::initializer_list<std::pair<const char*, const char*>> values) {
    tap_button("Build");
    tap_button(builder);
    for (const auto& [field, value] : values) type_into(field, value);
    tap_button("Add to the world");
  }
};

TEST_F(BuilderTest, AnInclinesBlockFollowsItsAngleSlider) {
  build("Incline", {{"Angle", "20"}});
  EXPECT_EQ(document().history().count(), 1U);
  type_into("θ", "45");
  EXPECT_NEAR(norm(start_of(0).acceleration), 10 / std::numbers::sqrt2, 1e-9);
}

TEST_F(BuilderTest, TwoBlocksOverADoubleInclineBetweenUnevenFeet) {
  build("Double incline", {{"Right foot y", "-1"}});
  // a = g (sin 60° − sin 30°)/2, up the gentler slope.
  const double size = 10 * (std::numbers::sqrt3 - 1) / 4;
  EXPECT_LT(norm(start_of(0).acceleration - size * Vec2{std::numbers::sqrt3 / 2, 0.5}), 1e-9);
  EXPECT_LT(norm(start_of(1).acceleration - size * Vec2{0.5, -std::numbers::sqrt3 / 2}), 1e-9);
}

TEST_F(BuilderTest, ARopeHangsInEqualLinksAndMustReach) {
  build("Rope", {{"Links", "6"}, {"Length", "5"}});
  EXPECT_TRUE(says("longer than the 8"));
  type_into("Length", "12");
  tap_button("Add to the world");
  ASSERT_EQ(world().bodies.size(), 5U);
  ASSERT_EQ(document().start().links.size(), 6U);
  for (const LinkState& link : document().start().links) {
    EXPECT_NEAR(link.rest_length, 2, 1e-9);
    EXPECT_LE(link.points.back().y, 3.5);
  }
}

TEST_F(BuilderTest, ABridgeCatchesABall) {
  build("Bridge", {});
  ASSERT_FALSE(document().edit({}, [](World& changed) {
    changed.bodies.push_back(Part(body_kind()).set(body_key::position, {4.7, 3.0}).set(body_key::radius, 0.3));
    changed.halts.push_back(Part(halt_kind()).set(halt_key::when, "t = 1.2"));
  }));
  play_to_stop();
  // In free fall it would be at y = −4.2, and the deck hangs no lower than 1.6.
  EXPECT_GT(playback().snapshot().bodies.back().position.y, 1.5);
}

TEST_F(BuilderTest, ALatticeHasASpringBetweenEachPairOfNeighbours) {
  build("Lattice", {{"Columns", "3"}, {"Rows", "2.5"}});
  EXPECT_TRUE(says("whole number"));
  type_into("Rows", "4");
  tap_button("With diagonals");
  tap_button("Add to the world");
  EXPECT_EQ(world().bodies.size(), 12U);
  EXPECT_EQ(world().forces.size(), 2 * 4 + 3 * 3 + 2 * 2 * 3U);
}

TEST_F(BuilderTest, AGasKeepsItsEnergyInsideItsBox) {
  build("Gas", {{"Bodies", "20"}, {"Radius", "0.3"}, {"Speed", "3"}});
  settle();
  playback().seek(3);
  settle();
  EXPECT_GT(playback().recording().events.size(), 20U);
  EXPECT_NEAR(playback().snapshot().kinetic_energy, 20 * 4.5, 1e-7);
  for (const BodyState& body : playback().snapshot().bodies) {
    EXPECT_LT(std::abs(body.position.x - 5), 3.7 + 1e-9);
    EXPECT_LT(std::abs(body.position.y - 2.5), 2.2 + 1e-9);
  }
}

}  // namespace
}  // namespace fb
