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
  const Result end = at_halt(example("bouncing-ball"));
  EXPECT_NEAR(end.time(), first_fall * (1 + five_hops), eight_digits);
  EXPECT_NEAR(end.value("at(bounce, ball.vy)"), -g * first_fall, eight_digits);
  EXPECT_NEAR(end.value("after(bounce, ball.vy)"), 0.8 * g * first_fall, eight_digits);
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
  const Result end = at_halt(example("bungee"));
  EXPECT_NEAR(end.value("jumper.y"), -15 - stretch, 10 * eight_digits);
  // She is fastest where the cord carries her weight.
  EXPECT_NEAR(end.value("highest(jumper.speed)"), std::sqrt(g * (2 * 14 + hang)), 10 * eight_digits);
}

TEST(Examples, BallisticPendulum) {
  const Result end = at_halt(example("ballistic-pendulum"));
  const double together = 0.1 * 30 / 1.5;
  EXPECT_NEAR(end.value("after(hit, block.speed)"), together, eight_digits);
  EXPECT_NEAR(end.value("block.y"), together * together / (2 * g), eight_digits);
  EXPECT_NEAR(end.value("world.impact_loss"), 0.1 * 30 * 30 / 2 * (1.4 / 1.5), 10 * eight_digits);
}

TEST(Examples, BallisticPendulumStaysBelowItsPivotAtTheHardestShot) {
  freebody::World world = example("ballistic-pendulum", "v0", 40);
  world.set("m1", 0.15);
  world.set("M", 1);
  EXPECT_NEAR(at_halt(world).value("(1 + M/m1) sqrt(2 g block.y)"), 40, 10 * eight_digits);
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

TEST(Examples, PiecesOfAShellLandEitherSideOfWhereItWouldHave) {
  const Result end = at_halt(example("exploding-shell"));
  const double fall = 30 * std::sin(60 * degree) / g;
  const double range = 2 * fall * 30 * std::cos(60 * degree);
  // Each piece gets the impulse J, where E = J²/2 (1/m1 + 1/m2).
  const double impulse = std::sqrt(2 * 60 / (1 + 1.0 / 2));
  EXPECT_NEAR(end.value("world.cx"), range, 10 * eight_digits);
  EXPECT_NEAR(end.value("front.x"), range + impulse * fall, 10 * eight_digits);
  EXPECT_NEAR(end.value("back.x"), range - impulse / 2 * fall, 10 * eight_digits);
}

TEST(Examples, CarsThatLockTogetherKeepTheirMomentum) {
  const Result end = at_halt(example("cars-lock-together"));
  // 1200 kg at 54 km/h and 2400 kg at 36 km/h have momenta as 3 to 4.
  EXPECT_NEAR(end.value("car.speed in km/h"), std::hypot(1200 * 54, 2400 * 36) / 3600, eight_digits);
  EXPECT_NEAR(end.value("van.heading"), std::atan2(4, 3), eight_digits);
  const double reduced_mass = 1200.0 * 2400 / 3600;
  EXPECT_NEAR(end.value("world.impact_loss in kJ"), reduced_mass * (15 * 15 + 10 * 10) / 2 / 1000, eight_digits);
}

TEST(Examples, RocketFollowsTheRocketEquation) {
  const Result end = at_halt(example("rocket"));
  // v = u ln(m0/m) − gt, and its integral, for a burn of 6 s from 20 kg to 8 kg.
  const double speed = 200 * std::log(20.0 / 8) - g * 6;
  const double height = 200 * (6 - 8.0 / 2 * std::log(20.0 / 8)) - g * 6 * 6 / 2;
  EXPECT_NEAR(end.value("highest(rocket.vy)"), speed, 10 * eight_digits);
  EXPECT_NEAR(end.value("highest(rocket.ay)"), 2 * 200.0 / 8 - g, 10 * eight_digits);
  EXPECT_NEAR(end.value("rocket.y") / (height + speed * speed / (2 * g)), 1, eight_digits);
}

}  // namespace
}  // namespace examples
