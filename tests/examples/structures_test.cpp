#include "examples/example.h"

namespace examples {
namespace {

TEST(Examples, RopeBridgeEndsCarryTheWholeWeightOnceItSettles) {
  freebody::World world = example("rope-bridge");
  world.set("x0", 0);
  const Result end = at_time(world, 15);
  EXPECT_NEAR(end.value("P1.plank1.y + P11.plank12.y"), (11 * 4 + 3) * g, 0.1);
  EXPECT_GT(end.value("ball.y"), end.value("P6.y"));
}

TEST(Examples, HangingChainSettlesWithOneHorizontalTension) {
  const Result end = at_halt(example("hanging-chain"));
  const double across = end.value("P6.link7.x");
  EXPECT_NEAR(end.value("P1.link1.x"), -across, 1e-5);
  // Each link carries half the weight of the chain that hangs between it and its mirror image.
  for (int link = 7; link <= 11; ++link) {
    const std::string force = "P" + std::to_string(link - 1) + ".link" + std::to_string(link);
    EXPECT_NEAR(end.value(force + ".x"), across, 1e-5);
    EXPECT_NEAR(end.value(force + ".y"), (link - 6.5) * 0.5 * g, 1e-5);
  }
}

TEST(Examples, TrussByTheMethodOfSections) {
  const Result end = at_halt(example("truss"));
  EXPECT_NEAR(end.value("M.load"), 1000 * 1.2, 1000 * eight_digits);
  EXPECT_NEAR(end.value("tie1.tension"), 500 * std::hypot(1, 1.2), 1000 * eight_digits);
}

TEST(Examples, LadderHoldsFromHalfTheCotangent) {
  const double least = 1 / (2 * std::tan(60 * degree));
  EXPECT_NEAR(at_halt(example("ladder", "μ", least * 1.001)).value("foot.x"), 2, eight_digits);
  EXPECT_GT(at_halt(example("ladder", "μ", least * 0.999)).value("foot.x"), 2.01);
  EXPECT_NEAR(at_halt(example("ladder", "μ", 0)).value("top.y"), 4 * std::sin(60 * degree) * 2 / 3, eight_digits);
}

}  // namespace
}  // namespace examples
