#include "analysis/sweep.h"

#include <bit>

#include "engine/support/trial.h"

namespace fb {
namespace {

class Sweep : public testing::Test {
 protected:
  const World world = world_of(R"json("parameters": {"v": 20, "theta": 0.5},
    "bodies": [{"name": "A", "velocity": ["v cos(theta)", "v sin(theta)"]}], "halts": [{"when": "A.y = 0"}])json");
  const std::vector<SweepAxis> axes{{{find_adjustable(world, "v"), 10, 30}, 3},
                                    {{find_adjustable(world, "theta"), -0.1, 0.7}, 5}};
  Monitor monitor;
};

TEST_F(Sweep, CoversTheGridAndMarksRunsThatNeverHalt) {
  const std::vector<SweepRow> rows = sweep(world, axes, {"A.x"}, {}, monitor);
  ASSERT_EQ(rows.size(), 15);
  EXPECT_EQ(rows[7].settings, (std::vector{20.0, 0.3}));
  for (const SweepRow& row : rows) {
    const double v = row.settings[0];
    const double theta = row.settings[1];
    EXPECT_EQ(row.run.ending, theta > 0 ? Ending::Halted : Ending::NeverHalts);
    if (theta < 0) continue;
    EXPECT_CLOSE(row.run.values[0], v * v * std::sin(2 * theta) / g);
  }
  EXPECT_EQ(monitor.progress(), 1);
}

TEST_F(Sweep, GivesTheSameBitsOnAnyNumberOfThreads) {
  const auto bits_on = [&](unsigned threads) {
    Monitor limited(nullptr, threads);
    std::vector<std::pair<std::size_t, std::uint64_t>> bits;
    for (const SweepRow& row : sweep(world, axes, {"A.path"}, {}, limited)) {
      bits.emplace_back(row.run.steps, std::bit_cast<std::uint64_t>(row.run.values[0]));
    }
    return bits;
  };
  EXPECT_EQ(bits_on(1), bits_on(7));
}

TEST_F(Sweep, StopsWhenCancelled) {
  const std::atomic<bool> cancel = true;
  Monitor cancelled(&cancel);
  EXPECT_THROW(sweep(world, axes, {"A.x"}, {}, cancelled), AnalysisCancelled);
}

TEST_F(Sweep, WaitsForRunsThatAllTakeLong) {
  const World slow =
      world_of(R"json("gravity": 0, "parameters": {"v": 1}, "solver": {"integrator": "euler", "dt": 1e-5},
    "bodies": [{"name": "A", "velocity": ["v", 0]}], "halts": [{"when": "A.x = 1.5"}])json");
  const std::vector<SweepRow> rows = sweep(slow, {{{find_adjustable(slow, "v"), 1, 1.25}, 2}}, {"t"}, {}, monitor);
  EXPECT_CLOSE(rows[0].run.values[0], 1.5);
  EXPECT_CLOSE(rows[1].run.values[0], 1.2);
}

TEST_F(Sweep, TracesAParabola) {
  const std::vector<Vec2> trail = trails_until(world, 1, 3, monitor).at(0);
  EXPECT_CLOSE(trail.at(1).x, 10 * std::cos(0.5));
  EXPECT_CLOSE(trail.at(2).y, 20 * std::sin(0.5) - g / 2);
}

}  // namespace
}  // namespace fb
