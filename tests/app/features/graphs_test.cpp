#include "app/features/graphs/graph_area.h"
#include "app/features/graphs/graph_card.h"
#include "app/style/theme.h"
#include "app/style/toast.h"
#include "app/support/panel_test.h"
#include "app/view/plot.h"
#include "app/window/stage.h"
#include "app/window/workspace.h"

namespace fb {
namespace {

class GraphTest : public PanelTest {
 protected:
  GraphTest() { open(dropped_ball); }

  void add_graph(const QString& offer) {
    tap_button("Add a graph");
    tap_button(offer);
    settle();
  }

  void add_four_graphs() {
    for (const char* offer : {"Position of ball", "Velocity of ball", "Path of ball", "Energy"}) add_graph(offer);
  }

  QPointF middle_of(const QString& title) {
    auto& card = shown<GraphCard>(title);
    return reach(card, card.rect().center());
  }

  /// Two fingers go from one half gap to another, on either side of a point.
  void two_fingers(QPointF at, double from, double to) {
    wait_a_second();
    press(0, at - QPointF(from, 0));
    press(1, at + QPointF(from, 0));
    slide(0, at - QPointF(to, 0));
    slide(1, at + QPointF(to, 0));
    lift(0);
    lift(1);
  }
};

TEST_F(GraphTest, DrawsTheParabolaOfAFall) {
  play_to_stop();
  auto& card = shown<GraphCard>("y position of the ball (m)");
  EXPECT_EQ(card.readings(), QStringList("0"));
  EXPECT_EQ(card.legend().colors.at(0), body_color(world(), 0));
  const QList<QPointF> points = card.findChild<Plot*>()->drawn_points(0);
  ASSERT_GT(points.size(), 20);
  for (const QPointF point : points) {
    EXPECT_NEAR((points.first().y() - point.y()) / (points.first().y() - points.last().y()), point.x() * point.x(),
                1e-9);
  }
}

TEST_F(GraphTest, TheEnergiesOfTwoBodiesHaveTheirColours) {
  open(R"({"freebody": 2, "bodies": [{"name": "A"}, {"name": "B"}], "graphs": [{"y": ["B.kinetic", "A.kinetic"]}]})");
  EXPECT_EQ(all_shown<GraphCard>().at(0)->legend().colors,
            (std::vector{body_color(world(), 1), body_color(world(), 0)}));
}

TEST_F(GraphTest, OneAddedAfterARunIsFilledInAtOnce) {
  play_to_stop();
  add_graph("Energy");
  auto& card = shown<GraphCard>("Energy (J)");
  EXPECT_EQ(card.legend().names, (QStringList{"kinetic", "potential", "energy"}));
  EXPECT_EQ(card.readings(), (QStringList{"100.0", "0", "100.0"}));
  EXPECT_GT(card.findChild<Plot*>()->drawn_points(0).size(), 20);
}

TEST_F(GraphTest, AnyQuantityCanBePickedAndItsGraphRemoved) {
  for (const char* name : {"Add a graph", "Another quantity…", "size of momentum", "Add graph"}) tap_button(name);
  play_to_stop();
  EXPECT_EQ(shown<GraphCard>("Size of the momentum of the ball (kg·m/s)").readings(), QStringList("20.00"));
  tap_button("Graph 1 menu");
  tap_button("Remove");
  settle();
  ASSERT_EQ(all_shown<GraphCard>().size(), 1);
  EXPECT_EQ(all_shown<GraphCard>().first()->readings(), QStringList("20.00"));
}

TEST_F(GraphTest, AFingerReadsOffEarlierValues) {
  play_to_stop();
  auto& card = shown<GraphCard>("y position of the ball (m)");
  Plot& plot = *card.findChild<Plot*>();
  press(0, reach(plot, plot.point_at({0.45, 2})));
  slide(0, reach(plot, plot.point_at({0.5, 2})));
  EXPECT_NEAR(card.readings().at(0).toDouble(), 3.75, 0.05);
  lift(0);
  EXPECT_EQ(card.readings(), QStringList("0"));
}

TEST_F(GraphTest, ManyArePagedAndOneCanBeEnlarged) {
  add_four_graphs();
  EXPECT_NE(button("Graph 5 menu"), nullptr);
  EXPECT_EQ(button("Graph 1 menu"), nullptr);
  tap_button("Earlier graphs");
  tap_button("Graph 1 menu");
  tap_button("Enlarge");
  EXPECT_EQ(all_shown<GraphCard>(), QList{&shown<GraphCard>("y position of the ball (m)")});
}

TEST_F(GraphTest, ASwipeTurnsThePageButAHeldDragReadsValues) {
  add_four_graphs();
  play_to_stop();
  EXPECT_EQ(all_shown<GraphCard>().size(), 4);
  auto& path = shown<GraphCard>("y position of the ball (m) against x position of the ball");
  Plot& plot = *path.findChild<Plot*>();
  press(0, reach(plot, plot.point_at({-0.9, 1})));
  now += GestureRecognizer::hold_time;
  slide(0, reach(plot, plot.point_at({0, 3.75})));
  EXPECT_TRUE(path.crosshair().startsWith("ball.x = 0 m, t = "));
  EXPECT_NEAR(path.crosshair().section(u' ', -2, -2).toDouble(), 0.5, 0.015);
  lift(0);
  EXPECT_EQ(path.crosshair(), "");
  EXPECT_EQ(button("Graph 1 menu"), nullptr);

  const QPointF from = middle_of("y position of the ball (m) against x position of the ball");
  drag(from, from + QPointF(120, 0));
  EXPECT_NE(button("Graph 1 menu"), nullptr);
}

TEST_F(GraphTest, APinchEnlargesAndRestores) {
  add_graph("Energy");
  two_fingers(middle_of("Energy (J)"), 20, 70);
  EXPECT_EQ(all_shown<GraphCard>(), QList{&shown<GraphCard>("Energy (J)")});
  two_fingers(middle_of("Energy (J)"), 70, 20);
  EXPECT_EQ(all_shown<GraphCard>().size(), 2);
  EXPECT_EQ(button("Save CSV…"), nullptr);
}

TEST_F(GraphTest, ATwoFingerTapExportsThatGraphAlone) {
  add_graph("Speed of ball");
  QGuiApplication::clipboard()->clear();
  two_fingers(middle_of("Speed of the ball (m/s)"), 30, 30);
  tap_button("Copy table");
  ASSERT_TRUE(eventually([] { return !QGuiApplication::clipboard()->text().isEmpty(); }));
  EXPECT_EQ(QGuiApplication::clipboard()->text().section(u'\n', 0, 0).trimmed(), "t (s)\tball.speed (m/s)");
}

TEST_F(GraphTest, ADoubleTapRemovesOneAndInAGapAddsOne) {
  const World before = world();
  const QPointF middle = middle_of("y position of the ball (m)");
  tap(middle);
  tap(middle);
  EXPECT_EQ(world(), before);
  double_tap(middle);
  EXPECT_TRUE(world().graphs.empty());
  Toast& toast = window.workspace().stage().toast();
  auto& undo = *toast.findChild<QAbstractButton*>();
  let_window_catch_up();
  tap(reach(undo, undo.rect().center()));
  EXPECT_EQ(world(), before);

  double_tap(reach(shown<GraphArea>("Graphs"), {200, 6}));
  tap_button("Energy");
  EXPECT_EQ(world().graphs.size(), 2U);
}

TEST_F(GraphTest, TheKeyboardRemovesAndAddsToo) {
  tap(middle_of("y position of the ball (m)"));
  QTest::keyClick(window.windowHandle(), Qt::Key_Plus);
  tap_button("Energy");
  settle();
  tap(middle_of("y position of the ball (m)"));
  QTest::keyClick(window.windowHandle(), Qt::Key_Delete);
  ASSERT_EQ(world().graphs.size(), 1U);
  EXPECT_EQ(world().graphs.at(0).get(graph_key::y).front(), "world.kinetic");
}

TEST_F(GraphTest, TheRangeIsCentredOrSetByHand) {
  play_to_stop();
  const Plot& plot = *shown<GraphCard>("y position of the ball (m)").findChild<Plot*>();
  for (const char* name : {"Graph 1 menu", "Edit", "Centred on zero"}) tap_button(name);
  settle();
  EXPECT_NEAR(plot.drawn_points(0).last().y(), 0.5, 1e-9);
  type_into("Range from", "-5");
  type_into("Range to", "15");
  EXPECT_NEAR(plot.drawn_points(0).first().y(), 0.5, 1e-9);
  EXPECT_NEAR(plot.drawn_points(0).last().y(), 0.25, 1e-9);
}

TEST_F(GraphTest, ABounceIsAnUprightJump) {
  open(
      R"({"freebody": 1, "gravity": 10, "bodies": [{"name": "A", "position": [0, 5]}], "tracks": [{"y": "0", "restitution": 0.5}],
           "halts": [{"when": "t = 1.6"}], "graphs": [{"y": ["A.vy"], "range": [-10, 10]}]})");
  play_to_stop();
  const QList<QPointF> points = shown<GraphCard>("y velocity of A (m/s)").findChild<Plot*>()->drawn_points(0);
  const auto lowest = std::ranges::min_element(points, {}, &QPointF::y);
  // From −10 m/s to 5 m/s at t = 1 s.
  EXPECT_LT(QLineF(*lowest, {1 / 1.6, 0}).length(), 1e-6);
  EXPECT_LT(QLineF(*std::next(lowest), {1 / 1.6, 0.75}).length(), 1e-6);
}

TEST_F(GraphTest, TheTrackerHasACurveForEachConstraint) {
  open(R"({"freebody": 1, "bodies": [{"name": "A", "position": [1, 0]}, {"name": "B", "position": [2, 0]}],
           "constraints": [{"type": "rod", "name": "upper", "between": [[0, 0], "A"]},
                           {"type": "rod", "name": "lower", "between": ["A", "B"]}]})");
  add_graph("Constraint tracker");
  EXPECT_EQ(shown<GraphCard>("Constraint error (m)").legend().names, (QStringList{"upper", "lower"}));
}

TEST(PlotData, ThinningKeepsASpikeOfOneSample) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (int index = 0; index < 100'000; ++index) {
    xs.push_back(index);
    ys.push_back(index == 54'321 ? 1 : 0);
  }
  const QList<QPointF> points = decimate(xs, ys, {0, 100'000}, {0, 1}, 200);
  EXPECT_LE(points.size(), 4 * 200);
  EXPECT_TRUE(points.contains(QPointF(0.54321, 1)));
}

TEST(PlotData, RoundingErrorInAConstantDoesNotFillTheAxis) {
  const Interval axis = axis_around({100 - 1e-10, 100 + 1e-10});
  EXPECT_LE(axis.low, 0);
  EXPECT_GT(axis.high, 110);
}

}  // namespace
}  // namespace fb
