#include <numbers>

#include "app/features/steering/live_card.h"
#include "app/features/steering/steering_pad.h"
#include "app/style/slider.h"
#include "app/support/canvas_test.h"
#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "io/run_table.h"

namespace fb {
namespace {

class LiveInputs : public CanvasTest {
 protected:
  void open_rocket() { open_with(R"("gravity": 0, "bodies": [{"name": "A", "mass": 2, "steerable": 6}])"); }
  void open_driven() {
    open_with(R"("gravity": 0, "bodies": [{"name": "A"}], "graphs": [{"y": ["A.ax"]}],
        "forces": [{"type": "periodic", "body": "A", "amplitude": [1, 0], "frequency": 1}])");
  }
  void play_for(double duration) {
    const double until = playback().time() + duration;
    ASSERT_TRUE(eventually([&] { return playback().time() > until; }));
  }
  void pause() {
    playback().pause();
    settle();
  }
  const std::vector<LiveInput>& inputs() { return playback().input_log().inputs(); }
  const BodyState& body() { return playback().snapshot().bodies.at(0); }
};

TEST_F(LiveInputs, AnArrowKeyPushesForAsLongAsItIsHeldAndScrubbingReplaysThat) {
  open_rocket();
  tap_button("Play");
  play_for(0.05);
  QTest::keyPress(window.windowHandle(), Qt::Key_Up);
  ASSERT_TRUE(eventually([&] { return body().velocity.y > 0.3; }));
  QTest::keyRelease(window.windowHandle(), Qt::Key_Up);
  play_for(0.1);
  pause();
  ASSERT_EQ(inputs().size(), 2U);
  const double from = inputs()[0].time;
  const double held = inputs()[1].time - from;
  EXPECT_NEAR(body().velocity.y, 3 * held, 1e-10);
  EXPECT_FALSE(document().is_modified());

  const double end = playback().time();
  const Vec2 reached = body().position;
  seek(from + held / 2);
  EXPECT_NEAR(body().position.y, 3 * held * held / 8, 1e-10);
  seek(end);
  EXPECT_EQ(body().position, reached);
  tap_button("Forget live inputs");
  settle();
  EXPECT_EQ(body().position, Vec2{});
}

TEST_F(LiveInputs, AKeyStillHeldAtAHaltDoesNotStartToMoveTheBody) {
  open_with(R"("gravity": 0, "bodies": [{"name": "A", "steerable": 8}], "halts": [{"when": "A.vy = 1"}])");
  tap(centre_of(0));
  tap_button("Play");
  QTest::keyPress(window.windowHandle(), Qt::Key_Up);
  ASSERT_TRUE(eventually([&] { return !playback().is_playing() && playback().is_settled(); }));
  QTest::keyPress(window.windowHandle(), Qt::Key_Up);
  QTest::keyRelease(window.windowHandle(), Qt::Key_Up);
  EXPECT_FALSE(document().is_modified());
  ASSERT_NE(playback().stop(), nullptr);
  EXPECT_NEAR(body().position.y, 1.0 / (2 * 8), 1e-10);
}

TEST_F(LiveInputs, ThePadStartsTheRunAndPushesDiagonally) {
  open_rocket();
  const auto& pad = *window.findChild<SteeringPad*>();
  ASSERT_TRUE(pad.isVisible());
  press(0, view_point_of(pad, QRectF(pad.rect()).center() + QPointF(-35, -35)));
  ASSERT_TRUE(eventually([&] { return playback().time() > 0.1; }));
  EXPECT_LT(norm(body().acceleration - 3 * direction({-1, 1})), 1e-12);
  lift(0);
  ASSERT_TRUE(eventually([&] { return body().acceleration == Vec2{}; }));
  open_ball();
  EXPECT_FALSE(pad.isVisible());
}

TEST_F(LiveInputs, TakingOverDuringAReplayForgetsWhatCameLater) {
  open_driven();
  seek(3);
  playback().retune(0, 2);
  seek(1);
  playback().retune(0, 0.5);
  seek(4.25);
  EXPECT_NEAR(body().acceleration.x, std::sin(2 * std::numbers::pi * (1 + 0.5 * 3.25)), 1e-9);
}

TEST_F(LiveInputs, AnExportedTableIsOfTheRunThatWasSwept) {
  open_driven();
  seek(0.3);
  playback().retune(0, 2);
  settle();
  const Table table = sample_run(world(), {.until = 1, .every = 0.1, .inputs = inputs()}).table;
  ASSERT_EQ(table.rows.size(), 11U);
  for (const std::vector<double>& row : table.rows) {
    EXPECT_NEAR(row[1], std::sin(2 * std::numbers::pi * (row[0] + std::max(0.0, row[0] - 0.3))), 1e-9) << row[0];
  }
}

TEST_F(LiveInputs, TheSweepKeepsThePhaseAndSoDoesStartingFromThere) {
  open_driven();
  seek(0.3);
  const auto& slider = *window.findChild<LiveCard*>()->findChild<Slider*>();
  drag(view_point_of(slider, slider.point_at(0.5)), view_point_of(slider, slider.point_at(1)));
  const auto force_at = [](double time) { return std::sin(2 * std::numbers::pi * (0.3 + 2 * (time - 0.3))); };
  seek(0.9);
  EXPECT_NEAR(body().acceleration.x, force_at(0.9), 1e-9);
  const Recording& recording = playback().recording();
  const std::size_t sample = recording.count_until(2);
  EXPECT_NEAR(recording.graphs.at(0).y.at(0).values.at(sample), force_at(recording.times.at(sample)), 1e-9);
  playback().start_from_here();
  seek(1.7);
  EXPECT_NEAR(body().acceleration.x, force_at(1.7), 1e-9);
  playback().rewind();
  seek(1.7);
  EXPECT_NEAR(body().acceleration.x, force_at(1.7), 1e-9);
}

TEST_F(LiveInputs, ASteeredChaoticRunHasTheSameBitsHoweverItIsPlayed) {
  open_with(R"("bodies": [{"name": "A", "position": [1, 0]}, {"name": "B", "position": [1, 1], "steerable": 5}],
      "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "cable", "through": ["A", "B"]}],
      "tracks": [{"y": "-1.7", "restitution": 0.8}])");
  playback().set_speed(5);
  playback().play();
  for (const Vec2 push : {Vec2{1, 0}, Vec2{0, 1}, Vec2{}}) {
    playback().steer(push);
    play_for(0.5);
  }
  const auto expect_bits_of_unbroken_run = [&] {
    pause();
    Simulation unbroken(compile(world()));
    for (const LiveInput& input : inputs()) {
      if (input.time >= playback().time()) break;
      unbroken.advance(input.time);
      give_input(unbroken, input);
    }
    unbroken.advance(playback().time());
    EXPECT_EQ(playback().snapshot().bodies[1].position, unbroken.snapshot().bodies[1].position) << playback().time();
  };
  expect_bits_of_unbroken_run();
  ASSERT_EQ(inputs().size(), 3U);
  for (const double speed : {3.0, 40.0}) {
    seek(0.1);
    playback().set_speed(speed);
    playback().play();
    play_for(0.3 * speed);
    expect_bits_of_unbroken_run();
    playback().step();
    expect_bits_of_unbroken_run();
  }
}

}  // namespace
}  // namespace fb
