#include <random>

#include "engine/support/law_check.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

using nlohmann::json;

enum class Packing { Loose, Columns, Staggered };

struct Heap {
  int count = 0;
  Packing packing = Packing::Loose;
  double restitution = 0;
  double friction = 0;
};

// Discs of radius 0.1 dropped row by row into a box. Unless they are loose, a row fits it exactly.
RandomWorld boxed(const Heap& heap) {
  const int columns = static_cast<int>(std::lround(std::sqrt(heap.count)));
  const double pitch = heap.packing == Packing::Loose ? 0.26 : 0.2;
  const double width = columns * pitch;
  std::minstd_rand dice(static_cast<unsigned>(heap.count));
  const auto jitter = [&] { return heap.packing == Packing::Loose ? 0.04 * (dice() / 2147483647.0 - 0.5) : 0; };
  RandomWorld world;
  world.file = {{"freebody", 1}, {"collisions", {{"restitution", heap.restitution}, {"friction", heap.friction}}}};
  world.file["tracks"].push_back(
      {{"points", {{0, 50}, {0, 0}, {width, 0}, {width, 50}}}, {"restitution", heap.restitution}});
  for (int i = 0, row = 0, column = 0; i < heap.count; ++i) {
    const int inset = heap.packing == Packing::Staggered ? row % 2 : 0;
    world.file["bodies"].push_back(
        {{"radius", 0.1},
         {"position", {(column + 0.5 + 0.5 * inset) * pitch + jitter(), 0.15 + 0.25 * row + jitter()}}});
    if (++column < columns - inset) continue;
    column = 0;
    ++row;
  }
  world.height_above_ground = [width](Vec2 point) { return std::min({point.x, point.y, width - point.x}); };
  return world;
}

void expect_to_settle(const Heap& heap) {
  SCOPED_TRACE(testing::Message() << heap.count << " discs, packing " << static_cast<int>(heap.packing)
                                  << ", e = " << heap.restitution << ", μ = " << heap.friction);
  const LawReport report = check_laws(boxed(heap), {.duration = 5, .looks = 25, .step_budget = 100'000});
  EXPECT_EQ(report.broken, "");
  EXPECT_EQ(report.failure.value_or(Failure{}).message, "");
  EXPECT_EQ(report.warnings, std::vector<std::string>());
  // A smooth disc may glide along the floor for a long time.
  EXPECT_LT(report.end.kinetic_energy, 1e-6 * report.end.potential_energy);
}

TEST(Heaps, OfFifteenSettleWithTheirEnergyBalanced) {
  for (const Packing packing : {Packing::Loose, Packing::Columns, Packing::Staggered}) {
    for (const double restitution : {0.0, 0.5, 0.8}) {
      for (const double friction : {0.0, 0.3}) expect_to_settle({15, packing, restitution, friction});
    }
  }
}

TEST(Heaps, OfFortySmoothDiscsSettle) {
  for (const Packing packing : {Packing::Loose, Packing::Columns, Packing::Staggered})
    expect_to_settle({40, packing, 0.3, 0});
}

TEST(Heaps, OfAHundredThatFitExactlySettle) {
  for (const double friction : {0.0, 0.3}) {
    expect_to_settle({100, Packing::Columns, 0.5, friction});
    expect_to_settle({100, Packing::Staggered, 0, friction});
  }
}

TEST(Heaps, AnElasticRowThatFitsItsBoxLosesNothing) {
  json file{{"collisions", json::object()}};
  file["tracks"].push_back({{"points", {{0, 4}, {0, 0}, {0.8, 0}, {0.8, 4}}}, {"restitution", 1}});
  for (int i = 0; i < 4; ++i) file["bodies"].push_back({{"radius", 0.1}, {"position", {0.1 + 0.2 * i, 0.1}}});
  file["bodies"].push_back({{"radius", 0.1}, {"position", {0.17, 1}}});
  EXPECT_NEAR(Trial(world_from(file)).until(5)("world.energy"), 1.4 * g, 1e-8);
}

// A disc of 1 kg has just fallen 1 m onto a stack of others.
Trial struck_stack(int count, double restitution) {
  json file{{"collisions", {{"restitution", restitution}}}};
  file["tracks"].push_back({{"y", "0"}, {"restitution", restitution}});
  for (int i = 0; i < count; ++i) file["bodies"].push_back({{"radius", 0.1}, {"position", {0, 0.1 + 0.2 * i}}});
  file["bodies"].push_back({{"name", "A"}, {"radius", 0.1}, {"position", {0, 1.1 + 0.2 * count}}});
  Trial run(world_from(file));
  run.until(std::sqrt(2 / g) + 1e-7);
  return run;
}

// Each disc takes a share of what is left of the knock, so the loss rises ever more slowly toward all that it brought.
TEST(Stacks, TheEnergyLostVariesSmoothlyWithTheirHeight) {
  double last = struck_stack(3, 0.9)("world.impact_loss");
  double last_rise = g;
  for (int count = 4; count <= 45; ++count) {
    const double loss = struck_stack(count, 0.9)("world.impact_loss");
    EXPECT_GT(loss - last, -1e-9) << count;
    EXPECT_LT(loss - last, last_rise + 1e-4) << count;
    EXPECT_LT(loss, g + 1e-9) << count;
    last_rise = loss - std::exchange(last, loss);
  }
  EXPECT_NEAR(last, g, 1e-3);
}

TEST(Stacks, AnElasticOneGivesTheWholeKnockBack) {
  for (const int count : {1, 6, 11, 12, 30, 150}) {
    const Trial run = struck_stack(count, 1);
    EXPECT_CLOSE(run("A.vy"), std::sqrt(2 * g) - g * 1e-7) << count;
    EXPECT_CLOSE(run("world.impact_loss"), 0) << count;
  }
}

}  // namespace
}  // namespace fb
