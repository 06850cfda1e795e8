#include "examples/example.h"

namespace examples {
namespace {

TEST(Examples, Atwood) {
  const Result end = at_halt(example("atwood"));
  EXPECT_NEAR(end.time(), std::sqrt(2 / (g / 5)), eight_digits);
  EXPECT_NEAR(end.value("rope.tension"), 2 * 2 * 3 * g / 5, 10 * eight_digits);
}

TEST(Examples, BlockInclineAndHangingWeight) {
  const Result end = at_halt(example("incline"));
  const double acceleration = g * (3 - 2 * (std::sin(30 * degree) + 0.3 * std::cos(30 * degree))) / 5;
  EXPECT_NEAR(end.value("A.speed"), std::sqrt(2 * acceleration * 1.5), eight_digits);
  EXPECT_NEAR(end.value("rope.tension"), 3 * (g - acceleration), 10 * eight_digits);
}

TEST(Examples, BlockStaysOnTheSlopeAndTheWeightHangsPlumbAtAnyAngle) {
  for (const double slope : {10 * degree, 27 * degree, 50 * degree}) {
    const Result end = at_halt(example("incline", "θ", slope));
    EXPECT_NEAR(end.value("A.y cos(θ) - A.x sin(θ)"), 0.2, eight_digits);
    EXPECT_NEAR(end.value("A.normal"), 2 * g * std::cos(slope), eight_digits);
    EXPECT_NEAR(end.value("B.x - pulley.x"), 0, eight_digits);
  }
}

TEST(Examples, Skid) { EXPECT_NEAR(at_halt(example("skid")).value("crate.x"), 6 * 6 / (2 * 0.4 * g), eight_digits); }

TEST(Examples, LoopTheLoopFromTooLow) {
  EXPECT_NEAR(at_halt(example("loop-the-loop")).value("car.y"), (2 * 2.2 + 1) / 3, eight_digits);
}

TEST(Examples, LoopTheLoopFromHighEnough) {
  freebody::World world = example("loop-the-loop");
  world.set("h", 3);
  EXPECT_NEAR(at_halt(world).value("car.normal"), g * (2 * 3 - 5), 10 * eight_digits);
}

TEST(Examples, StringGoesSlack) {
  EXPECT_NEAR(at_halt(example("string-goes-slack")).value("ball.y"), (6 * 6 - 2 * g) / (3 * g), eight_digits);
}

TEST(Examples, OffADome) {
  EXPECT_NEAR(at_halt(example("off-a-dome")).value("puck.y"), (2 * 2 + 0.5 * 0.5 / g) / 3, eight_digits);
}

TEST(Examples, MovablePulley) {
  const Result end = at_halt(example("movable-pulley"));
  const double acceleration = g * (2 * 3 - 4) / (4 + 4 * 3);
  EXPECT_NEAR(end.value("load.ay"), acceleration, eight_digits);
  EXPECT_NEAR(end.value("rope.tension"), 3 * (g - 2 * acceleration), 10 * eight_digits);
}

TEST(Examples, PendulumInALiftFeelsAStrongerGravity) {
  const double period = pendulum_period(1, 25 * degree) * std::sqrt(g / (g + 1.2));
  EXPECT_NEAR(at_halt(example("pendulum-in-a-lift")).time(), period, eight_digits);
}

TEST(Examples, TerminalSpeed) {
  const double terminal = std::sqrt(0.005 * g / 0.001);
  const double speed = terminal * std::sqrt(1 - std::exp(-2 * g * 12 / (terminal * terminal)));
  EXPECT_NEAR(at_halt(example("terminal-speed")).value("shuttle.speed"), speed, eight_digits);
}

TEST(Examples, PushThenSlideLosesAllItsWorkToFriction) {
  const Result end = at_halt(example("push-then-slide"));
  const double friction = 0.3 * 2 * g;
  const double pushed = (12 - friction) / 2 / 2;
  EXPECT_NEAR(end.value("box.x"), 12 * pushed / friction, eight_digits);
  EXPECT_NEAR(end.time(), 12 / friction, eight_digits);
}

TEST(Examples, BreakingLoose) {
  const Result end = at_halt(example("breaking-loose"));
  EXPECT_NEAR(end.value("at(loose, crate.friction)"), 0.6 * 10 * g, eight_digits);
  EXPECT_NEAR(end.value("after(loose, crate.friction)"), 0.4 * 10 * g, eight_digits);
  const double sliding = end.time() - 0.6 * 10 * g / 20;
  EXPECT_NEAR((0.6 - 0.4) * g * sliding * sliding / 2 + 20 * std::pow(sliding, 3) / (6 * 10), 3, 10 * eight_digits);
}

TEST(Examples, PuckKeepsItsAngularMomentumAndAtOneSpeedItsCircle) {
  EXPECT_NEAR(at_time(example("puck-and-weight"), 6).value("puck.angular_momentum"), 0.5 * 2.4, eight_digits);
  EXPECT_NEAR(at_time(example("puck-and-weight", "v0", std::sqrt(g)), 6).value("weight.y"), -1, eight_digits);
}

}  // namespace
}  // namespace examples
