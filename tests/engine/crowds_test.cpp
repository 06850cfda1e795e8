#include <random>
#include <sstream>

#include "engine/core/system.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

// Discs of mixed sizes and masses on a 6 × 6 grid from (1, 1) to (6, 6).
std::string mixed_discs(unsigned seed, const std::string& more = "") {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) { return low + (high - low) * (random() / 4294967296.0); };
  std::ostringstream text;
  text << R"("bodies": [)" << more;
  for (int i = 0; i < 36; ++i) {
    text << (i > 0 ? "," : "") << R"({"name": "b)" << i << R"(", "position": [)" << 1 + i % 6 << "," << 1 + i / 6
         << R"(], "velocity": [)" << between(-5, 5) << "," << between(-5, 5) << R"(], "radius": )"
         << (i == 7 ? 0 : between(0.05, 0.25)) << R"(, "mass": )" << between(0.5, 3) << "}";
  }
  return text.str() + "]";
}

const std::string elastic_box = R"("collisions": {"restitution": 1},
    "tracks": [{"points": [[0, 0], [7, 0], [7, 7], [0, 7], [0, 0]], "restitution": 1}])";

void expect_same_as_step_by_step(const std::string& world, double time) {
  Trial queued(world);
  Trial stepped(world, QuickPaths::Off);
  const std::vector<Event> events = queued.until(time).simulation.take_events();
  const std::vector<Event> expected = stepped.until(time).simulation.take_events();
  ASSERT_EQ(events.size(), expected.size());
  ASSERT_GT(events.size(), 20U);
  EXPECT_LT(queued.simulation.steps_taken(), stepped.simulation.steps_taken());
  for (std::size_t i = 0; i < events.size(); ++i) {
    EXPECT_NEAR(events[i].time, expected[i].time, 1e-8);
    EXPECT_TRUE(events[i].kind == expected[i].kind && events[i].subject == expected[i].subject &&
                events[i].other == expected[i].other);
  }
  for (const std::string formula : {"world.impacts", "world.impact_loss", "world.energy", "b3.path", "b3.net.work"})
    EXPECT_NEAR(queued(formula), stepped(formula), 1e-7) << formula;
  for (std::size_t i = 0; i < queued.simulation.phase().size(); ++i)
    EXPECT_LT(norm(queued.simulation.phase()[i] - stepped.simulation.phase()[i]), 1e-7);
}

TEST(Gas, BouncesAsTheContactSolverWould) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    expect_same_as_step_by_step(R"("gravity": 0, )" + elastic_box + "," + mixed_discs(seed), 0.5);
    expect_same_as_step_by_step(elastic_box + "," + mixed_discs(seed), 0.5);
  }
}

TEST(Gas, WithFrictionPegsAndCornersBouncesAsTheContactSolverWould) {
  const std::string scene = R"("collisions": {"restitution": 0.8, "friction": 0.2}, "tracks": [
      {"points": [[-9, 9], [-2, -1], [3.5, 0.3], [9, -1], [16, 9]], "restitution": 0.9,
       "friction": {"static": 0.4, "kinetic": 0.3}},
      {"y": "0.2x - 3", "restitution": 0.7}],)";
  const std::string peg = R"({"name": "peg", "fixed": true, "position": [2.5, 2.5], "radius": 0.3},)";
  for (unsigned seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    expect_same_as_step_by_step(scene + mixed_discs(seed, peg), 0.7);
  }
}

TEST(Gas, KeepsItsEnergyAndNeverOverlaps) {
  Trial run(elastic_box + "," + mixed_discs(9));
  const double energy = run("world.energy");
  const auto radius = [&](std::size_t body) { return run.simulation.system().nodes[body].radius; };
  for (int frame = 1; frame <= 100; ++frame) {
    EXPECT_NEAR(run.until(0.2 * frame)("world.energy"), energy, 1e-12 * energy);
    const std::span<const Vec2> phase = run.simulation.phase();
    for (std::size_t i = 0; i < 36; ++i) {
      const double own = radius(i);
      const Vec2 from_middle = phase[2 * i] - Vec2{3.5, 3.5};
      EXPECT_LE(std::max(std::abs(from_middle.x), std::abs(from_middle.y)) + own, 3.5 + 1e-12);
      for (std::size_t j = 0; j < i; ++j) EXPECT_GE(norm(phase[2 * i] - phase[2 * j]), own + radius(j) - 1e-12);
    }
  }
  EXPECT_GT(run("world.impacts"), 2000);
}

TEST(Gas, IsTheSameWhenPausedAndRestored) {
  const std::string world = elastic_box + "," + mixed_discs(3) + R"(, "halts": [{"when": "t = 4"}])";
  Trial whole(world);
  Trial paused(world);
  std::size_t events = 0;
  for (int frame = 1; frame < 300; ++frame) {
    events += paused.until(0.01 * frame).simulation.take_events().size();
    EXPECT_EQ(static_cast<double>(events), paused("world.impacts"));
  }
  Trial resumed(world);
  resumed.simulation.restore(paused.simulation.checkpoint());
  EXPECT_CLOSE(whole.to_halt()("t"), 4);
  EXPECT_TRUE(std::ranges::equal(whole.simulation.phase(), resumed.to_halt().simulation.phase()));
}

// A ball that hits a row of touching balls stops, and the last one leaves.
TEST(Gas, LeavesTouchingRowsToTheContactSolver) {
  std::string bodies = R"({"name": "first", "position": [-3, 0], "velocity": [1, 0], "radius": 0.5})";
  for (int i = 0; i < 20; ++i)
    bodies +=
        R"(, {"name": "b)" + std::to_string(i) + R"(", "radius": 0.5, "position": [)" + std::to_string(i) + ", 0]}";
  Trial run(R"("gravity": 0, "collisions": {"restitution": 1}, "bodies": [)" + bodies + "]");
  EXPECT_CLOSE(run.until(5)("first.x"), -1);
  EXPECT_CLOSE(run("b18.x"), 18);
  EXPECT_CLOSE(run("b19.x"), 22);
}

// Each of n equal masses on a ring of radius R is pulled in with (G m / 4R²) Σ 1 / sin(πk/n).
TEST(Gravitation, OfARingIsRightAtEveryCountAndScale) {
  for (const auto& [count, radius] : {std::pair(5, 1.0), {24, 1e-15}, {301, 1e21}, {2100, 1.0}}) {
    std::ostringstream bodies;
    bodies.precision(17);
    double sum = 0;
    for (int k = 0; k < count; ++k) {
      const double angle = 2 * pi * k / count;
      bodies << (k > 0 ? "," : "") << R"({"name": "b)" << k << R"(", "mass": 3, "position": [)"
             << radius * std::cos(angle) << "," << radius * std::sin(angle) << "]}";
      sum += k > 0 ? 1 / std::sin(angle / 2) : 0;
    }
    const Trial run(R"("gravity": 0, "gravitation": {"G": 2}, "bodies": [)" + bodies.str() + "]");
    const double pull = 2 * 3 * sum / (4 * radius * radius);
    // Rounding the positions unbalances the pulls of the nearest neighbours.
    for (const BodyState& body : run.simulation.snapshot().bodies)
      ASSERT_LT(norm(body.acceleration / pull + body.position / radius), 1e-16 * count * count + 1e-15) << count;
  }
}

}  // namespace
}  // namespace fb
