// Each example against its textbook answer or a conserved quantity.
#include <gtest/gtest.h>

#include <freebody/freebody.h>
#include <cmath>
#include <numbers>

namespace {

using freebody::Result;
using freebody::Status;
using std::numbers::pi;

constexpr double g = 9.81;
constexpr double degree = pi / 180;
constexpr double eight_digits = 1e-8;

freebody::World example(const std::string& name) { return freebody::World::load("examples/" + name + ".freebody"); }

Result at_halt(const freebody::World& world) {
  Result result = world.run();
  EXPECT_EQ(result.status(), Status::Halted) << result.error();
  return result;
}

Result at_time(const freebody::World& world, double time) {
  Result result = world.run(time);
  EXPECT_EQ(result.status(), Status::Finished) << result.error();
  return result;
}

/// 2π√(L/g) over the arithmetic-geometric mean of 1 and cos(θ/2).
double pendulum_period(double length, double amplitude) {
  double arithmetic = 1;
  double geometric = std::cos(amplitude / 2);
  for (int round = 0; round < 10; ++round) {
    const double product = arithmetic * geometric;
    arithmetic = (arithmetic + geometric) / 2;
    geometric = std::sqrt(product);
  }
  return 2 * pi * std::sqrt(length / g) / arithmetic;
}

TEST(Examples, Projectile) {
  const Result end = at_halt(example("projectile"));
  const double up = 12 * std::sin(50 * degree);
  const double flight = (up + std::sqrt(up * up + 2 * g * 2)) / g;
  EXPECT_NEAR(end.time(), flight, eight_digits);
  EXPECT_NEAR(end.value("ball.x"), 12 * std::cos(50 * degree) * flight, 10 * eight_digits);
  EXPECT_NEAR(end.value("ball.speed"), std::sqrt(12 * 12 + 2 * g * 2), 10 * eight_digits);
}

TEST(Examples, AirDrag) {
  const Result end = at_halt(example("air-drag"));
  const double tau = 0.5 / 0.2;
  const double component = 20 * std::sqrt(0.5);
  const double reach = tau * (1 - std::exp(-end.time() / tau));
  EXPECT_GT(end.time(), 1);
  EXPECT_NEAR((component + g * tau) * reach - g * tau * end.time(), 0, 10 * eight_digits);
  EXPECT_NEAR(end.value("ball.x"), component * reach, 10 * eight_digits);
}

TEST(Examples, BlockInclineAndHangingWeight) {
  const Result end = at_halt(example("incline"));
  const double acceleration = g * (3 - 2 * (std::sin(30 * degree) + 0.3 * std::cos(30 * degree))) / 5;
  EXPECT_NEAR(end.value("A.speed"), std::sqrt(2 * acceleration * 1.5), eight_digits);
  EXPECT_NEAR(end.value("rope.tension"), 3 * (g - acceleration), 10 * eight_digits);
}

TEST(Examples, Atwood) {
  const Result end = at_halt(example("atwood"));
  EXPECT_NEAR(end.time(), std::sqrt(2 / (g / 5)), eight_digits);
  EXPECT_NEAR(end.value("rope.tension"), 2 * 2 * 3 * g / 5, 10 * eight_digits);
}

TEST(Examples, Skid) { EXPECT_NEAR(at_halt(example("skid")).value("crate.x"), 6 * 6 / (2 * 0.4 * g), eight_digits); }

TEST(Examples, RopeBridgeEndsCarryTheWholeWeightOnceItSettles) {
  freebody::World world = example("rope-bridge");
  world.set("x0", 0);
  const Result end = at_time(world, 15);
  EXPECT_NEAR(end.value("P1.plank1.y + P11.plank12.y"), (11 * 4 + 3) * g, 0.1);
  EXPECT_GT(end.value("ball.y"), end.value("P6.y"));
}

TEST(Examples, Pendulum) {
  EXPECT_NEAR(at_halt(example("pendulum")).time(), pendulum_period(1, 60 * degree), eight_digits);
}

TEST(Examples, DoublePendulumKeepsItsEnergy) {
  const double energy = -g * (2 * std::cos(120 * degree) + std::cos(150 * degree));
  EXPECT_NEAR(at_time(example("double-pendulum"), 12).value("world.energy"), energy, 100 * eight_digits);
}

TEST(Examples, CoupledPendulumsTradeTheirMotionInHalfABeat) {
  freebody::World world = example("coupled-pendulums");
  constexpr double amplitude = 1e-4;
  world.set("θ", amplitude);
  const double together = std::sqrt(g);
  const double opposed = std::sqrt(g + 2 * 1.2);
  const double time = pi / (opposed - together);
  const Result end = at_time(world, time);
  EXPECT_NEAR(end.value("A.x + 0.6"), 0, amplitude / 100);
  EXPECT_NEAR(end.value("B.x - 0.6"), -amplitude * std::cos(together * time), amplitude / 100);
}

TEST(Examples, DampedSpring) {
  const double decay = 0.6 / 2;
  const double omega = std::sqrt(20 - decay * decay);
  const double x = std::exp(-decay * 10) * (std::cos(omega * 10) + decay / omega * std::sin(omega * 10));
  EXPECT_NEAR(at_halt(example("damped-spring")).value("A.x"), x, eight_digits);
}

TEST(Examples, ResonanceGrowsTowardForceOverDampingTimesFrequency) {
  const double amplitude = 3 / (0.5 * 2 * pi);
  const double decay = 0.5 / 2;
  const double omega = std::sqrt(4 * pi * pi - decay * decay);
  const double transient = std::exp(-decay * 20) * (std::cos(omega * 20) + decay / omega * std::sin(omega * 20));
  EXPECT_NEAR(at_halt(example("resonance")).value("A.x"), amplitude * (transient - 1), eight_digits);
}

TEST(Examples, BeadsOnACycloidArriveTogether) {
  const Result end = at_halt(example("bead-on-a-wire"));
  EXPECT_NEAR(end.time(), pi / std::sqrt(g), eight_digits);
  EXPECT_NEAR(end.value("abs(B.x) + abs(C.x)"), 0, 10 * eight_digits);
}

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

TEST(Examples, OrbitKeepsKeplersThirdLaw) {
  const double semi_major_axis = 1 / (2 - 1.2 * 1.2);
  EXPECT_NEAR(at_halt(example("orbit")).time(), std::pow(semi_major_axis, 1.5), eight_digits);
}

// Simó's starting values and period for the orbit of Chenciner and Montgomery, in units where G = 1.
TEST(Examples, FigureEightCloses) {
  const Result end = at_time(example("figure-eight"), 6.32591398 / (2 * pi));
  EXPECT_NEAR(end.value("hypot(C.x, C.y)"), 0, 1e-6);
  EXPECT_NEAR(end.value("A.x"), 0.97000436, 1e-6);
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

}  // namespace
