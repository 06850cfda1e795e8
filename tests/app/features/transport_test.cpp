#include <QClipboard>
#include <QGuiApplication>

#include "app/features/answer/answer_card.h"
#include "app/features/transport/timeline.h"
#include "app/support/panel_test.h"

namespace fb {
namespace {

class TransportTest : public PanelTest {
 protected:
  TransportTest() { open(dropped_ball); }

  QString answer() { return shown<AnswerCard>("Answer").text(); }
};

TEST_F(TransportTest, TheAnswerHasEightDigitsAndCopies) {
  play_to_stop();
  tap_button("Copy");
  EXPECT_EQ(QGuiApplication::clipboard()->text(), "Stopped: ball.y = 0 m\nt = 1.0000000 s\nball.speed = 10.000000 m/s");
  tap_button("Rewind");
  EXPECT_TRUE(eventually([this] { return all_shown<AnswerCard>().isEmpty(); }));
}

TEST_F(TransportTest, AQuantityCanBeAddedToTheAnswer) {
  play_to_stop();
  for (const char* name : {"Add…", "kinetic", "Add to the answer"}) tap_button(name);
  EXPECT_TRUE(eventually([this] { return button("100 J") != nullptr; }));
  EXPECT_TRUE(answer().contains("ball.speed"));
}

TEST_F(TransportTest, TheTimelineScrubsAndItsEndIsTheHalt) {
  auto& timeline = shown<Timeline>("Timeline");
  drag(reach(timeline, timeline.point_at(0)), reach(timeline, timeline.point_at(0.5)));
  EXPECT_NEAR(playback().time(), 0.5, 0.002);
  EXPECT_NEAR(playback().snapshot().bodies.at(0).position.y, 3.75, 0.01);
  drag(reach(timeline, timeline.point_at(0.5)), reach(timeline, timeline.point_at(1) - QPointF(3, 0)));
  EXPECT_TRUE(answer().contains("t = 1.0000000 s"));
}

TEST_F(TransportTest, StopsWhenAQuantityReachesAValue) {
  for (const char* name : {"Stop when…", "At a value", "speed", ">"}) tap_button(name);
  tap_entry("Value to stop at");
  for (const char* name : {"4", "Done"}) tap_button(name);
  play_to_stop();
  EXPECT_EQ(answer(), "Stopped: ball.speed > 4 m/s\nt = 0.40000000 s\nball.speed = 4.0000000 m/s");
}

TEST_F(TransportTest, StopsAtATimeAndRefusesNonsense) {
  tap_button("Stop when…");
  tap_button("At a time");
  type_into("Value to stop at", "soon");
  tap_button("Add halt");
  EXPECT_TRUE(says("soon"));
  EXPECT_EQ(world().halts.size(), 1U);
  type_into("Value to stop at", "0,25 s");
  play_to_stop();
  EXPECT_NEAR(playback().time(), 0.25, 1e-12);
}

TEST_F(TransportTest, StopsOnAnEvent) {
  open(R"({"freebody": 1, "gravity": 10, "bodies": [{"name": "A", "position": [0, 1.25]}], "tracks": [{"y": "0"}]})");
  for (const char* name : {"Stop when…", "On an event", "lands", "Add halt"}) tap_button(name);
  play_to_stop();
  EXPECT_TRUE(answer().startsWith("Stopped: anything lands\nt = 0.50000000 s"));
}

TEST_F(TransportTest, OnlyALimitThatIsANumberIsGivenAUnit) {
  for (const auto& [condition, heading] : {std::pair("A.y = -5", "A.y = -5 m\n"), {"A.y = -h1", "A.y = -h1\n"}}) {
    open(R"({"freebody": 1, "parameters": {"h1": 5}, "bodies": [{}], "halts": [{"when": ")" + std::string(condition) +
         "\"}]}");
    play_to_stop();
    EXPECT_TRUE(answer().startsWith(QString("Stopped: ") + heading)) << answer().toStdString();
  }
}

// Launched at √(3.5 g L), it goes slack where v² = g y, at y = L/2.
TEST_F(TransportTest, StopsWhenACableGoesSlack) {
  open(R"json({"freebody": 1, "bodies": [{"name": "A", "position": [0, -1], "velocity": ["sqrt(3.5 g)", 0]}],
               "constraints": [{"type": "cable", "name": "string", "through": [[0, 0], "A"]}]})json");
  for (const char* name : {"Stop when…", "string goes slack"}) tap_button(name);
  play_to_stop();
  EXPECT_NEAR(playback().snapshot().bodies.at(0).position.y, 0.5, 1e-9);
}

TEST_F(TransportTest, AFailureIsExplainedAndNamesTheCulprit) {
  open(R"json({"freebody": 1, "bodies": [{"name": "A"}],
               "forces": [{"type": "custom", "name": "push", "body": "A", "x": "sqrt(1 - t)"}]})json");
  play_to_stop();
  EXPECT_TRUE(answer().startsWith("The run cannot go on"));
  EXPECT_TRUE(answer().contains("push"));
}

TEST_F(TransportTest, SetsTheSpeed) {
  tap_button("Speed");
  tap_button("0.25×");
  EXPECT_EQ(playback().speed(), 0.25);
}

}  // namespace
}  // namespace fb
