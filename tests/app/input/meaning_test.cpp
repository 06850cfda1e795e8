// What is drawn by finger keeps what was meant.
#include <numbers>

#include "app/support/panel_test.h"

namespace fb {
namespace {

class Meaning : public PanelTest {
 protected:
  Meaning() {
    open_with(R"json("gravity": 10, "parameters": {"θ": "30°"},
                     "tracks": [{"name": "ramp", "points": [[-3, -1], ["5cos(θ) - 3", "5sin(θ) - 1"]]}])json");
  }
  void put_block_and_pulley() {
    tap_button("Body");
    tap(pixel(Vec2{-3, -1} + 2 * Vec2{std::numbers::sqrt3 / 2, 0.5}) - QPointF(0, 6));
    double_tap(pixel(top) + QPointF(30, -14));
    choose("Add a pulley");
    settle();
  }

  Vec2 top{2.5 * std::numbers::sqrt3 - 3, 1.5};
};

TEST_F(Meaning, ARopeOverAPulleyAtTheTopIsParallelAndPlumbAtEveryAngle) {
  put_block_and_pulley();
  const Vec2 pulley = start_of(1).position;
  draw_through("Cable", {start_of(0).position, pulley, pulley + Vec2{0.2, -2}});
  ASSERT_EQ(world().bodies.size(), 3U);
  for (const int degrees : {30, 45}) {
    type_into("θ", QString::number(degrees));
    const double acceleration = 5 * (1 - std::sin(degrees * std::numbers::pi / 180));
    EXPECT_NEAR(norm(start_of(0).acceleration), acceleration, 1e-9);
    EXPECT_NEAR(norm(start_of(2).acceleration - Vec2{0, -acceleration}), 0, 1e-9);
  }
}

TEST_F(Meaning, RemovingAPulleySaysThatItsCableWentToo) {
  put_block_and_pulley();
  draw_through("Cable", {start_of(0).position, start_of(1).position, start_of(1).position + Vec2{0, -2}});
  wait_a_second();
  double_tap(centre_of(1));
  EXPECT_TRUE(world().constraints.empty());
  EXPECT_TRUE(says("and with it"));
}

}  // namespace
}  // namespace fb
