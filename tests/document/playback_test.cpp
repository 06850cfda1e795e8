#include "document/playback.h"

#include <gtest/gtest.h>

#include <QTest>
#include <cmath>

#include "app/platform/thread_jobs.h"
#include "compile/compile.h"
#include "document/document.h"
#include "document/event_loop_jobs.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr const char* dropped_ball = R"({"freebody": 1, "gravity": 10, "parameters": {"h": 20},
    "bodies": [{"name": "A", "position": [0, "h"]}], "halts": [{"when": "A.y = 0"}]})";

enum class Threads { Used, None };

// The limit only keeps a broken test from hanging.
bool eventually(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 30'000); }

class Playing : public testing::TestWithParam<Threads> {
 protected:
  void open(std::string_view text) {
    ASSERT_FALSE(document.open(parse_world(text)));
    settle();
  }
  void settle() {
    ASSERT_TRUE(eventually([this] { return playback.is_settled(); }));
  }
  void seek(double time) {
    playback.seek(time);
    settle();
  }
  void set_height(double height) {
    EXPECT_FALSE(document.edit("Height", [&](World& world) { set_parameter(world, "h", height); }));
    settle();
  }

  ThreadJobs threads;
  EventLoopJobs event_loop;
  Document document;
  Playback playback{document, GetParam() == Threads::Used ? static_cast<Jobs&>(threads) : event_loop};
};

// It takes some 100,000 steps to reach the halt.
TEST_P(Playing, ALongRunIsDrawnAsItComesWhileTheAnswerWaits) {
  open(R"({"freebody": 1, "gravity": 0, "parameters": {"h": 2}, "bodies": [{"name": "A", "position": [0, "h"]}],
      "forces": [{"type": "custom", "body": "A", "y": "-4e6 y"}], "halts": [{"when": "t = 10"}], "view": {"duration": 20}})");
  seek(100);
  int parts = 0;
  QObject watcher;
  QObject::connect(&playback, &Playback::recording_changed, &watcher, [&] {
    if (playback.recording().complete) return;
    ++parts;
    EXPECT_EQ(playback.recording().trails[0].front().y, 3);
    EXPECT_NEAR(playback.end_time(), 10, 1e-9);
    EXPECT_NE(playback.stop(), nullptr);
  });
  set_height(3);
  EXPECT_GT(parts, 0);
  EXPECT_NEAR(playback.snapshot().bodies[0].position.y, 3 * std::cos(20'000), 1e-6);
}

TEST_P(Playing, TheTimelineEndsAtTheHaltAndPlayGoesOnThroughIt) {
  open(dropped_ball);
  EXPECT_NEAR(playback.end_time(), 2, 1e-12);
  seek(100);
  ASSERT_NE(playback.stop(), nullptr);
  playback.play();
  ASSERT_TRUE(eventually([&] { return playback.time() > 2.05; }));
  EXPECT_NEAR(playback.snapshot().bodies[0].position.y, 20 - 5 * playback.time() * playback.time(), 1e-9);

  playback.rewind();
  settle();
  EXPECT_NEAR(playback.time(), 2, 1e-12);
  playback.rewind();
  settle();
  EXPECT_EQ(playback.time(), 0);
}

TEST_P(Playing, AGraphShowsTheHeightOfAPulseThatIsBrieferThanAFrame) {
  open(R"json({"freebody": 1, "gravity": 0, "bodies": [{"name": "A"}], "graphs": [{"y": ["A.ax"]}],
      "forces": [{"type": "custom", "body": "A", "x": "900 exp(-((t - 1.2345)/0.0001)^2)"}], "halts": [{"when": "t = 3"}]})json");
  EXPECT_NEAR(std::ranges::max(playback.recording().graphs.at(0).y.at(0).values), 900, 20);
}

TEST_P(Playing, ScrubbingAChaoticRunGivesTheBitsOfAnUnbrokenOne) {
  open(R"({"freebody": 1, "bodies": [{"name": "A", "position": [1, 0]}, {"name": "B", "position": [1, 1]}],
      "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": ["A", "B"]}]})");
  for (const double time : {9.0, 1.25, 7.5, 7.75}) {
    seek(time);
    Simulation unbroken(compile(document.world()));
    unbroken.advance(time);
    EXPECT_EQ(playback.snapshot().bodies[1].position, unbroken.snapshot().bodies[1].position) << time;
  }
}

TEST_P(Playing, ChangingANumberKeepsTheTimeAndLeavesAGhost) {
  open(dropped_ball);
  seek(1);
  set_height(45);
  EXPECT_EQ(playback.time(), 1);
  EXPECT_NEAR(playback.snapshot().bodies[0].position.y, 40, 1e-10);
  ASSERT_NE(playback.ghost(), nullptr);
  EXPECT_EQ(playback.ghost()->trails[0].front().y, 20);
}

TEST_P(Playing, RenamingKeepsTheTime) {
  open(dropped_ball);
  seek(1);
  document.edit("Name", [](World& world) { rename_part(world, {Section::Bodies, 0}, "ball"); });
  settle();
  EXPECT_EQ(playback.time(), 1);
}

TEST_P(Playing, TheAnswerAtAHaltFollowsAnEdit) {
  open(dropped_ball);
  seek(playback.end_time());
  set_height(45);
  ASSERT_NE(playback.stop(), nullptr);
  EXPECT_NEAR(playback.stop()->answer.at(0).value, 3, 1e-12);
}

TEST_P(Playing, AGraphAddedAfterARunIsFilledIn) {
  open(dropped_ball);
  seek(1.5);
  document.edit("Graph", [](World& world) { world.graphs.push_back(Part(plot_kind()).set(graph_key::y, {"A.path"})); });
  settle();
  EXPECT_NEAR(playback.frame().graphs.at(0).y.at(0), 5 * 1.5 * 1.5, 1e-9);
  EXPECT_NEAR(playback.recording().graphs.at(0).y.at(0).values.back(), 20, 1e-9);
}

TEST_P(Playing, ABounceIsSampledOnBothSides) {
  open(R"({"freebody": 1, "gravity": 10, "bodies": [{"name": "A", "position": [0, 5.1]}],
      "tracks": [{"y": "0", "restitution": 0.5}], "graphs": [{"y": ["A.vy"]}]})");
  const Recording& recording = playback.recording();
  const double speed = std::sqrt(2 * 10 * 5.1);
  ASSERT_NEAR(recording.events.at(0).time, speed / 10, 1e-10);
  const std::size_t after = recording.count_until(recording.events[0].time);
  EXPECT_NEAR(recording.graphs[0].y[0].values.at(after - 1), -speed, 1e-6);
  EXPECT_NEAR(recording.graphs[0].y[0].values.at(after), speed / 2, 1e-6);
}

TEST_P(Playing, ALongRunKeepsABoundedHistoryAndCanStillBeScrubbed) {
  open(
      R"({"freebody": 1, "gravity": 0, "view": {"rate": 1, "duration": 2000}, "bodies": [{"name": "A", "position": [1, 0], "velocity": [0, 2]}],
      "forces": [{"type": "spring", "between": [[0, 0], "A"], "stiffness": 4, "length": 0}]})");
  EXPECT_LE(playback.recording().times.size(), 16'000U);
  seek(1234.5);
  EXPECT_NEAR(playback.snapshot().bodies[0].position.x, std::cos(2 * 1234.5), 1e-6);
}

TEST_P(Playing, RunsOfZeptosecondsAndOfCenturiesTakeSecondsToWatch) {
  for (const char* text :
       {R"({"freebody": 1, "gravity": 0, "halts": [{"when": "A.x = 0"}],
            "bodies": [{"name": "A", "position": [-1e-13, 0], "velocity": [1e7, 0]}]})",
        R"({"freebody": 1, "units": "astronomical", "gravitation": true, "halts": [{"when": "t = 165"}],
            "bodies": [{"fixed": true}, {"mass": 5e-5, "position": [30, 0], "velocity": [0, 1.147]}]})"}) {
    open(text);
    EXPECT_GT(playback.end_time() / playback.rate(), 2);
    EXPECT_LT(playback.end_time() / playback.rate(), 61);
  }
}

TEST_P(Playing, AFailureEndsTheRunAndNamesItsCulprit) {
  open(R"json({"freebody": 1, "bodies": [{"name": "A"}],
      "forces": [{"type": "custom", "body": "A", "x": "sqrt(1 - t)"}]})json");
  seek(5);
  ASSERT_NE(playback.stop(), nullptr);
  EXPECT_FALSE(playback.stop()->culprits().empty());
  EXPECT_LE(playback.time(), 1);
  playback.play();
  EXPECT_FALSE(playback.is_playing());
}

TEST_P(Playing, RewindAfterAMoveReturnsToWherePlayWasPressedEvenBeyondAHalt) {
  open(dropped_ball);
  seek(playback.end_time());
  playback.step();
  ASSERT_TRUE(eventually([&] { return playback.end_time() > 3 && playback.is_settled(); }));
  seek(2.5);
  playback.play();
  ASSERT_TRUE(eventually([&] { return playback.time() > 2.6; }));
  playback.start_from_here();
  settle();
  playback.rewind();
  settle();
  EXPECT_EQ(playback.start_time(), 0);
  EXPECT_EQ(playback.time(), 2.5);
}

TEST_P(Playing, SaysAtWhatFractionItRunsWhenItCannotKeepUp) {
  open(R"({"freebody": 1, "bodies": [{"name": "A", "position": [1, 0]}],
      "constraints": [{"type": "rod", "between": [[0, 0], "A"]}]})");
  playback.set_speed(1e12);
  playback.play();
  ASSERT_TRUE(eventually([&] { return playback.lagging_fraction().has_value(); }));
  EXPECT_LT(playback.lagging_fraction().value_or(1), 1e-3);
  playback.pause();
  EXPECT_FALSE(playback.lagging_fraction());
}

TEST_P(Playing, ARefusedEditChangesNothing) {
  open(dropped_ball);
  const World before = document.world();
  EXPECT_TRUE(document.edit("Mass", [](World& world) { world.bodies[0].set(body_key::mass, -1.0); }));
  EXPECT_EQ(document.world(), before);
  EXPECT_FALSE(document.is_modified());
}

INSTANTIATE_TEST_SUITE_P(WithThreads, Playing, testing::Values(Threads::Used));
INSTANTIATE_TEST_SUITE_P(WithoutThreads, Playing, testing::Values(Threads::None));

}  // namespace
}  // namespace fb
