#include "examples/example.h"
#include "io/world_file.h"

namespace examples {
namespace {

TEST(Examples, FormulaAgreesWithTheSolvedBall) {
  const Result end = at_halt(example("check-a-formula"));
  EXPECT_GT(end.time(), 2);
  EXPECT_NEAR(end.value("distance(solved, formula)"), 0, eight_digits);
}

TEST(Examples, EachEulerStepMultipliesTheEnergy) {
  const double energy = 9 * std::pow(1 + 9 * 0.02 * 0.02, 8 / 0.02);
  EXPECT_NEAR(at_halt(example("euler-spiral")).value("world.energy"), energy, 10 * eight_digits);
}

double drift(const std::string& integrator, double step) {
  fb::World world = fb::load_world("examples/constraint-drift.freebody");
  world.settings.set(fb::settings_key::integrator, integrator).set(fb::settings_key::dt, step);
  return std::abs(at_halt(freebody::World::parse(fb::world_text(world))).value("rod.error"));
}

TEST(Examples, DriftFallsWithTheOrderOfTheIntegrator) {
  const auto order = [](const std::string& integrator, double step) {
    return std::log2(drift(integrator, 2 * step) / drift(integrator, step));
  };
  EXPECT_NEAR(order("euler", 0.0002), 1, 0.2);
  EXPECT_NEAR(order("midpoint", 0.001), 2, 0.2);
  EXPECT_NEAR(order("rk4", 0.01), 4, 0.2);
}

}  // namespace
}  // namespace examples
