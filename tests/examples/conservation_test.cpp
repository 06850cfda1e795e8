#include "examples/example.h"

namespace examples {
namespace {

TEST(Examples, BeadsOnACycloidArriveTogether) {
  const Result end = at_halt(example("bead-on-a-wire"));
  EXPECT_NEAR(end.time(), pi / std::sqrt(g), eight_digits);
  EXPECT_NEAR(end.value("abs(B.x) + abs(C.x)"), 0, 10 * eight_digits);
}

TEST(Examples, BouncingBall) {
  const double first_fall = std::sqrt(2 * 2 / g);
  const double five_hops = 2 * 0.8 * (1 - std::pow(0.8, 5)) / (1 - 0.8);
  EXPECT_NEAR(at_halt(example("bouncing-ball")).time(), first_fall * (1 + five_hops), eight_digits);
}

TEST(Examples, NewtonsCradleLiftsOnlyTheLastBall) {
  const Result end = at_time(example("newtons-cradle"), pendulum_period(1, 40 * degree) / 2);
  EXPECT_NEAR(end.value("E.y"), -std::cos(40 * degree), eight_digits);
  EXPECT_NEAR(end.value("A.speed + B.speed + C.speed + D.speed"), 0, 10 * eight_digits);
}

TEST(Examples, BilliardBallsPartAtARightAngle) {
  const Result end = at_halt(example("billiards"));
  EXPECT_NEAR(end.value("cue.heading - red.heading"), pi / 2, eight_digits);
  EXPECT_NEAR(end.value("cue.speed"), 1.5 * 0.05 / 0.12, eight_digits);
}

TEST(Examples, CycloidWinsTheRaceWhateverTheSag) {
  const double slope = std::atan2(2, pi);
  for (const double sag : {0.0, 0.5, 0.8, 1.2}) {
    const Result end = at_halt(example("brachistochrone", "sag", sag));
    EXPECT_NEAR(end.time(), pi / std::sqrt(g), eight_digits);
    EXPECT_NEAR(end.value("straight.x"), pi * pi / 2 * std::sin(slope) * std::cos(slope), 10 * eight_digits);
    EXPECT_LT(end.value("parabola.x"), pi);
  }
}

TEST(Examples, PinballTakesTheSpringsEnergyToTheTopOfTheArch) {
  const Result end = at_halt(example("pinball-launcher"));
  const double speed_squared = 70 * 0.2 * 0.2 / 0.08 - 2 * g * (1.46 - 0.24);
  EXPECT_NEAR(end.value("ball.speed"), std::sqrt(speed_squared), eight_digits);
  EXPECT_NEAR(end.value("ball.normal"), 0.08 * (speed_squared / 0.46 - g), eight_digits);
}

TEST(Examples, Bungee) {
  // ½kx² = mg (14 + x)
  const double hang = 60 * g / 120;
  const double stretch = hang + std::sqrt(hang * hang + 2 * hang * 14);
  EXPECT_NEAR(at_halt(example("bungee")).value("jumper.y"), -15 - stretch, 10 * eight_digits);
}

TEST(Examples, BallisticPendulum) {
  const Result end = at_halt(example("ballistic-pendulum"));
  const double together = 0.1 * 30 / 1.5;
  EXPECT_NEAR(end.value("block.y"), together * together / (2 * g), eight_digits);
  EXPECT_NEAR(end.value("world.impact_loss"), 0.1 * 30 * 30 / 2 * (1.4 / 1.5), 10 * eight_digits);
}

TEST(Examples, ImpactsCountTheDigitsOfPi) {
  EXPECT_EQ(at_halt(example("pi-from-collisions", "M", 1)).value("world.impacts"), 3);
  EXPECT_EQ(at_halt(example("pi-from-collisions", "M", 100)).value("world.impacts"), 31);
  EXPECT_EQ(at_halt(example("pi-from-collisions")).value("world.impacts"), 314);
}

TEST(Examples, BallInABoxKeepsItsEnergyAndCrossesAtASteadyPace) {
  const Result end = at_time(example("ball-in-a-box"), 8);
  const double unfolded = 0.4 + 8 * 5 * std::cos(55 * degree);
  EXPECT_NEAR(end.value("ball.x"), 0.1 + std::abs(std::remainder(unfolded, 2 * 2.8)), 10 * eight_digits);
  EXPECT_NEAR(end.value("ball.energy"), 0.2 * (5.0 * 5 / 2 + g * 0.7), eight_digits);
}

TEST(Examples, StackedBalls) {
  const double landing = std::sqrt(2 * g * 0.5);
  const double closing = 0.02 / (2 * landing);
  const double up = landing - g * closing;
  const double down = landing + g * closing;
  const double launch = (2 * 0.6 * up + (0.6 - 0.06) * down) / (0.6 + 0.06);
  const double height = 0.7 + (landing + up) / 2 * closing + launch * launch / (2 * g);
  EXPECT_NEAR(at_halt(example("stacked-balls")).value("tennis.y"), height, 10 * eight_digits);
}

}  // namespace
}  // namespace examples
