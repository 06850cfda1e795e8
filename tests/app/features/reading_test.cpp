// What a student reads: the card, the bars and the arrows.
#include "app/features/energy/energy_bars.h"
#include "app/features/graphs/graph_area.h"
#include "app/forms/quantity_words.h"
#include "app/support/panel_test.h"
#include "app/view/diagram.h"
#include "io/world_file.h"

namespace fb {
namespace {

class ReadingTest : public PanelTest {
 protected:
  QStringList bars() {
    QStringList all;
    for (const EnergyBars::Bar& bar : window.findChild<EnergyBars*>()->bars()) all << bar.name + u' ' + bar.reading;
    return all;
  }
};

TEST(QuantityWords, SayWhatAFormulaMeansOrElseLeaveIt) {
  const World world = parse_world(R"({"freebody": 2, "tracks": [{"name": "ramp", "y": 0}],
    "bodies": [{"name": "ball", "inertia": 1, "marks": {"tip": [1, 0]}}, {"name": "B", "position": [1, 1]}],
    "constraints": [{"type": "cable", "name": "rope", "through": ["ball", "B"]}], "halts": [{"name": "hit", "on": "land"}]})");
  const std::vector<std::pair<std::string, std::string>> words{
      {"ball.speed in mph", "Speed of the ball"},
      {"B.vx", "x velocity of B"},
      {"highest(rope.tension)", "Greatest tension in the rope"},
      {"after(hit, world.kinetic)", "Kinetic energy just after the hit"},
      {"ball.normal.ramp", "Normal force of the ramp on the ball"},
      {"B.friction.work", "Work of the friction on B"},
      {"B.rope", "Force of the rope on B"},
      {"ball.tip.speed", "Speed of the tip of the ball"},
      {"ball.speed/2", "ball.speed/2"},
      {"B.x + B.y", "B.x + B.y"},
      {"abs(B.x)", "abs(B.x)"}};
  for (const auto& [formula, expected] : words) EXPECT_EQ(quantity_words(world, formula).toStdString(), expected);
}

TEST_F(ReadingTest, TheCardAnswersInWordsAndGivesOtherUnitsAndAllDigitsAtATap) {
  open(dropped_ball);
  play_to_stop();
  EXPECT_TRUE(says("y position of the ball reaches 0 m at t = 1.00 s."));
  EXPECT_TRUE(says("Speed of the ball"));
  tap_button("10.0 m/s");
  EXPECT_NE(button("36.0 km/h"), nullptr);
  tap_button("Digits");
  EXPECT_TRUE(eventually([this] { return says("ball.speed\nerror at most"); }));
  EXPECT_NE(button("36.000000 km/h"), nullptr);
}

// It ends at 2/3 of its speed, with 2/9 of its energy in spin and 1/3 lost.
TEST_F(ReadingTest, TheBarsOfASkiddingDiscAddUpToAConstant) {
  open_with(R"("gravity": 10, "tracks": [{"y": -0.5, "friction": {"kinetic": 0.2}}],
               "bodies": [{"shape": "disc", "radius": 0.5, "mass": 2, "velocity": [3, 0]}])");
  seek(1);
  EXPECT_EQ(bars(),
            (QStringList{"Linear 4.00 J", "Rotational 2.00 J", "Potential 0 J", "Thermal 3.00 J", "Total 9.00 J"}));
}

TEST_F(ReadingTest, ABriefPeakIsDrawnBrokenAndLeavesTheOtherArrowsTheirLength) {
  open_with(R"json("gravity": 10, "bodies": [{"name": "A"}], "tracks": [{"y": 0}], "halts": [{"when": "t = 2"}],
                   "forces": [{"type": "custom", "name": "blow", "body": "A", "y": "-9000 exp(-(50(t - 1))^2)"}])json");
  const double weight = arrows_in(view().current_scene()).front().line.length();
  EXPECT_NEAR(weight, comfortable_arrow_length(view().camera()), 1);
  seek(1);
  const std::vector<Arrow> arrows = arrows_in(view().current_scene());
  EXPECT_EQ(std::ranges::count(arrows, true, &Arrow::is_broken), 2);
  EXPECT_NEAR(arrows.back().line.length(), weight, 1e-6);
}

TEST_F(ReadingTest, ALoneGraphGrowsWhenItIsEnlarged) {
  open(dropped_ball);
  auto& area = shown<GraphArea>("Graphs");
  const int height = area.height();
  const QPointF middle = view_point_of(area, QPointF(area.rect().center()));
  press(0, middle - QPointF(20, 0));
  press(1, middle + QPointF(20, 0));
  slide(1, middle + QPointF(160, 0));
  lift(0);
  lift(1);
  EXPECT_GT(area.height(), 3 * height / 2);
}

TEST_F(ReadingTest, MovingTheSlidersOfACopyIsNotWorkToSave) {
  open(dropped_ball);
  type_into("h", "7");
  EXPECT_TRUE(document().is_only_explored());
  tap_button("ball");
  type_into("Mass", "3");
  EXPECT_FALSE(document().is_only_explored());
}

}  // namespace
}  // namespace fb
