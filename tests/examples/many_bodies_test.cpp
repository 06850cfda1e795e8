#include "examples/example.h"

namespace examples {
namespace {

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

constexpr double gravitational_constant = 6.6743e-11;

TEST(Examples, YearOfMars) {
  // The other planets pull on it with a few millionths of the Sun's mass.
  EXPECT_NEAR(at_halt(example("inner-solar-system")).time(), std::pow(1.5237, 1.5), 2e-4);
}

TEST(Examples, EarthAndMoon) {
  const Result end = at_halt(example("earth-and-moon"));
  const double total = 5.972e24 * 1.0123;
  EXPECT_NEAR(end.time() / std::sqrt(std::pow(3.844e8, 3) / (gravitational_constant * total)), 2 * pi, eight_digits);
  EXPECT_NEAR(end.value("hypot(Earth.x, Earth.y)") / (3.844e8 * 0.0123 / 1.0123), 1, eight_digits);
}

TEST(Examples, KickRaisesTheFarSideOfTheSatellitesOrbit) {
  const double mu = gravitational_constant * 5.972e24;
  const double axis = 1 / (2 / 1e7 - std::pow(std::sqrt(mu / 1e7) + 400, 2) / mu);
  const Result end = at_time(example("satellite"), pi * std::sqrt(std::pow(axis, 3) / mu));
  EXPECT_NEAR(end.value("satellite.x") / (1e7 - 2 * axis), 1, eight_digits);
  const Result higher = at_time(example("satellite", "r0", 20000), 1);
  EXPECT_NEAR(higher.value("at(0, satellite.speed) in km/s"), (std::sqrt(mu / 2e7) + 400) / 1000, eight_digits);
}

TEST(Examples, GasKeepsItsEnergyWhileItsSpeedsSpread) {
  const Result end = at_time(example("gas"), 10);
  EXPECT_NEAR(end.value("world.kinetic"), 40 * 0.1 / 2, eight_digits);
  double mean_speed = 0;
  for (int disc = 1; disc <= 40; ++disc) mean_speed += end.value("P" + std::to_string(disc) + ".speed") / 40;
  // Maxwell's distribution in a plane, to about four standard errors.
  EXPECT_NEAR(mean_speed, std::sqrt(pi) / 2, 0.1);
}

// Maxwell's limit: a ring of n planets holds while the star has more than 0.435 n³ times the mass of one.
TEST(Examples, RingHoldsOnlyWhileItsPlanetsAreLight) {
  const std::string change = "abs(distance(P1, P2) - 2 sin(22.5°)) + abs(distance(P3, P4) - 2 sin(22.5°))";
  EXPECT_NEAR(at_time(example("ring-of-worlds", "nudge", 0), 2).value(change), 0, eight_digits);
  EXPECT_LT(at_time(example("ring-of-worlds", "m1", 0.003), 8).value(change), 0.1);
  EXPECT_GT(at_time(example("ring-of-worlds", "m1", 0.01), 8).value(change), 0.3);
}

}  // namespace
}  // namespace examples
