#include "io/run_table.h"

#include <gtest/gtest.h>

#include <cmath>

#include "compile/compile.h"
#include "formula/input_error.h"
#include "io/report.h"
#include "io/world_file.h"

namespace fb {
namespace {

// x = 3t and y = 10 − 5t², so it reaches y = 0 at t = √2.
World thrown_ball(const std::string& more = "") {
  return parse_world(R"({"freebody": 1, "gravity": 10, "halts": [{"when": "A.y = 0"}],
                         "bodies": [{"position": [0, 10], "velocity": [3, 0]}])" +
                     more + "}");
}

std::vector<double> row_times(const SampledRun& run) {
  std::vector<double> times;
  times.reserve(run.table.rows.size());
  for (const std::vector<double>& row : run.table.rows) times.push_back(row.front());
  return times;
}

TEST(RunTable, SamplesTheGraphsAtRoundTimesAndAtTheHalt) {
  const SampledRun run =
      sample_run(thrown_ball(R"(, "graphs": [{"x": "A.x", "y": "A.y"}, {"y": ["A.y", "A.vy"]}])"), {});
  EXPECT_EQ(run.end.status, RunStatus::Halted);
  EXPECT_EQ(run.table.headers, (Texts{"t (s)", "A.x (m)", "A.y (m)", "A.vy (m/s)"}));
  ASSERT_EQ(run.table.rows.size(), 143U);
  EXPECT_EQ(run.table.rows[35][0], 0.35);
  EXPECT_NEAR(run.table.rows.back()[0], std::sqrt(2.0), 1e-10);
  for (const std::vector<double>& row : run.table.rows) {
    EXPECT_NEAR(row[1], 3 * row[0], 1e-10);
    EXPECT_NEAR(row[2], 10 - 5 * row[0] * row[0], 1e-10);
  }
}

TEST(RunTable, DoesNotRepeatTheLastRow) {
  EXPECT_EQ(row_times(sample_run(thrown_ball(), {.until = 0.9, .every = 0.3})), (std::vector{0.0, 0.3, 0.6, 0.9}));
  EXPECT_EQ(row_times(sample_run(thrown_ball(), {.until = 0})), std::vector{0.0});
}

TEST(RunTable, CountsFromTheWorldsClock) {
  EXPECT_EQ(row_times(sample_run(thrown_ball(R"(, "time": -2)"), {.until = -1, .every = 0.4})),
            (std::vector{-2.0, -1.6, -1.2, -1.0}));
}

TEST(RunTable, CanPlayOnThroughAHaltAndTalliesWork) {
  const SampledRun run =
      sample_run(thrown_ball(), {.until = 3, .columns = {"A.gravity.work"}, .every = 1, .at_halt = AtHalt::PlayOn});
  ASSERT_EQ(row_times(run), (std::vector{0.0, 1.0, 2.0, 3.0}));
  EXPECT_NEAR(run.table.rows[2][1], 10 * 20, 1e-8);
}

TEST(RunTable, RefusesWhatCannotBeTabulated) {
  EXPECT_THROW(sample_run(thrown_ball(), {.every = 1e-9}), InputError);
  EXPECT_THROW(sample_run(thrown_ball(), {.every = 0}), InputError);
  EXPECT_THROW(sample_run(thrown_ball(), {.until = -1}), InputError);
  EXPECT_THROW(sample_run(thrown_ball(), {.columns = {"B.x"}}), InputError);
  EXPECT_THROW(sample_run(World{}, {}), InputError);
}

TEST(RunTable, HasNoRowsIfCancelled) {
  const std::atomic<bool> cancel = true;
  const SampledRun run = sample_run(thrown_ball(), {}, &cancel);
  EXPECT_EQ(run.end.status, RunStatus::Cancelled);
  EXPECT_TRUE(run.table.rows.empty());
}

TEST(Report, IsTheWorldsOwnOrFollowsItsHaltAndGraphs) {
  const auto report_of = [](const World& world) { return default_report(world, *compile(world)); };
  EXPECT_EQ(report_of(thrown_ball(R"(, "report": "2 A.x")")), Texts{"2 A.x"});
  EXPECT_EQ(report_of(thrown_ball(R"(, "graphs": [{"y": ["A.y", "A.vy"]}])")), (Texts{"A.speed", "A.x", "A.vy"}));
  EXPECT_EQ(report_of(parse_world(R"({"freebody": 1, "bodies": [{"fixed": true}, {}]})")),
            (Texts{"B.speed", "B.x", "B.y"}));
}

}  // namespace
}  // namespace fb
