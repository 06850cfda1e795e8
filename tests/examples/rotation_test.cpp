#include "examples/example.h"

namespace examples {
namespace {

TEST(Examples, RollingRaceDependsOnShapeAndNotOnRadius) {
  for (const double radius : {0.1, 0.4}) {
    // a = g sin θ / (1 + I/mr²)
    const Result end = at_halt(example("rolling-race", "r", radius));
    EXPECT_NEAR(end.time(), std::sqrt(2 * 5 * 1.4 / (g * std::sin(20 * degree))), eight_digits);
    EXPECT_NEAR(end.value("hoop.path"), 5 * 1.4 / 2, eight_digits);
    EXPECT_NEAR(end.value("disc.path"), 5 * 1.4 / 1.5, eight_digits);
  }
}

TEST(Examples, BowlingBallRollsAtFiveSevenths) {
  EXPECT_NEAR(at_halt(example("bowling-ball")).value("ball.vx"), 4 * 5.0 / 7, eight_digits);
}

TEST(Examples, HeavyPulleyAddsHalfItsMass) {
  const Result end = at_halt(example("heavy-pulley"));
  const double acceleration = g * (3 - 2) / (3 + 2 + 4.0 / 2);
  EXPECT_NEAR(end.value("A.rope"), 3 * (g - acceleration), eight_digits);
  EXPECT_NEAR(end.value("B.rope"), 2 * (g + acceleration), eight_digits);
}

TEST(Examples, SpoolStaysStillWhenTheThreadPointsThroughItsContact) {
  EXPECT_NEAR(at_halt(example("spool", "θ", std::acos(0.15 / 0.3))).value("spool.vx"), 0, eight_digits);
  // Pulled level, the hand moves at k = 1 − r/R of the spool's speed, so a = Fk / (3M/2 + mk²).
  EXPECT_NEAR(at_halt(example("spool", "θ", 0)).value("spool.vx"), 4 * 0.5 / (1.5 * 2 + 0.5 * 0.25), eight_digits);
}

TEST(Examples, PhysicalPendulumSwingsAsASimpleOneOfLengthIOverMd) {
  const double period = pendulum_period((1.0 / 12 + 0.4 * 0.4) / 0.4, 20 * degree);
  EXPECT_NEAR(at_halt(example("physical-pendulum")).value("period(stick.angle)"), period, eight_digits);
}

TEST(Examples, TipOfAFallingRodOutrunsTheBall) {
  const Result end = at_halt(example("falling-rod"));
  EXPECT_NEAR(end.value("rod.tip.ay"), -1.5 * g, eight_digits);
  EXPECT_NEAR(end.value("rod.tip.speed"), std::sqrt(3 * g * std::sin(30 * degree)), eight_digits);
  EXPECT_GT(end.value("ball.y"), 0);
}

}  // namespace
}  // namespace examples
