#include "examples/example.h"

namespace examples {
namespace {

TEST(Examples, Pendulum) {
  EXPECT_NEAR(at_halt(example("pendulum")).time(), pendulum_period(1, 60 * degree), eight_digits);
  for (const double amplitude : {5 * degree, 60 * degree, 170 * degree}) {
    const Result end = at_halt(example("pendulum", "θ", amplitude));
    EXPECT_NEAR(end.value("period(rod.angle)"), pendulum_period(1, amplitude), eight_digits);
  }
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

TEST(Examples, TwoPendulumsEachKeepTheirOwnPeriod) {
  const freebody::World world = example("two-pendulums");
  EXPECT_NEAR(at_time(world, pendulum_period(1, 10 * degree) * 2.25).value("narrow.x"), 0, eight_digits);
  EXPECT_NEAR(at_time(world, pendulum_period(1, 70 * degree) * 2.25).value("wide.x"), 0, eight_digits);
  EXPECT_NEAR(at_time(world, 12).value("period(wide.x)"), pendulum_period(1, 70 * degree), eight_digits);
}

TEST(Examples, ButterflyEffectPartsOnlyTheWideSwings) {
  const Result end = at_time(example("butterfly-effect"), 8);
  const double energy = -g * (5 * std::cos(130 * degree) + std::cos(130 * degree + 1e-3));
  EXPECT_NEAR(end.value("world.energy"), energy, 100 * eight_digits);
  EXPECT_GT(end.value("distance(B, D)"), 0.1);
  EXPECT_LT(at_time(example("butterfly-effect", "θ", 20 * degree), 8).value("distance(B, D)"), 0.01);
}

TEST(Examples, SwingingSpringKeepsItsEnergy) {
  const double energy = 30 * 0.2 * 0.2 / 2 - g * 1.2 * std::cos(80 * degree);
  EXPECT_NEAR(at_time(example("swinging-spring"), 25).value("world.energy"), energy, eight_digits);
}

TEST(Examples, WaveOnAStringIsTheSumOfItsNormalModes) {
  constexpr int links = 30;
  constexpr double time = 3;
  double height = 0;
  for (int mode = 1; mode < links; ++mode) {
    const double phase = mode * pi / links;
    double share = 0;
    for (int bead = 1; bead < links; ++bead)
      share += std::exp(-4 * std::pow(0.2 * bead - 2, 2)) * std::sin(phase * bead) * 2 / links;
    const double omega = 2 * std::sqrt(1 / (0.2 * 0.05)) * std::sin(phase / 2);
    height += share * std::sin(phase * 22) * std::cos(omega * time);
  }
  EXPECT_NEAR(at_time(example("wave-on-a-string"), time).value("P22.y"), height, eight_digits);
}

}  // namespace
}  // namespace examples
