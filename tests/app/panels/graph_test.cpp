#include "app/graphs/graph_card.h"
#include "app/graphs/plot.h"
#include "app/panels/panel_test.h"
#include "app/style/theme.h"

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
};

TEST_F(GraphTest, DrawsTheParabolaOfAFall) {
  play_to_stop();
  auto& card = shown<GraphCard>("ball.y (m)");
  EXPECT_EQ(card.readings(), QStringList("0"));
  EXPECT_EQ(card.legend().colors.at(0), body_color(world(), 0));
  const QList<QPointF> points = card.findChild<Plot*>()->drawn_points(0);
  ASSERT_GT(points.size(), 20);
  for (const QPointF point : points) {
    EXPECT_NEAR((points.first().y() - point.y()) / (points.first().y() - points.last().y()), point.x() * point.x(),
                1e-9);
  }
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
  for (const char* name : {"Add a graph", "Another quantity…", "momentum", "Add graph"}) tap_button(name);
  play_to_stop();
  EXPECT_EQ(shown<GraphCard>("ball.momentum (kg·m/s)").readings(), QStringList("20.00"));
  tap_button("Graph 1 menu");
  tap_button("Remove");
  settle();
  ASSERT_EQ(all_shown<GraphCard>().size(), 1);
  EXPECT_EQ(all_shown<GraphCard>().first()->readings(), QStringList("20.00"));
}

TEST_F(GraphTest, AFingerReadsOffEarlierValues) {
  play_to_stop();
  auto& card = shown<GraphCard>("ball.y (m)");
  Plot& plot = *card.findChild<Plot*>();
  press(0, reach(plot, plot.point_at({0.45, 2})));
  slide(0, reach(plot, plot.point_at({0.5, 2})));
  EXPECT_NEAR(card.readings().at(0).toDouble(), 3.75, 0.05);
  lift(0);
  EXPECT_EQ(card.readings(), QStringList("0"));
}

TEST_F(GraphTest, ManyArePagedAndOneCanBeEnlarged) {
  for (const char* offer : {"Position of ball", "Velocity of ball", "Path of ball", "Energy"}) add_graph(offer);
  EXPECT_NE(button("Graph 5 menu"), nullptr);
  EXPECT_EQ(button("Graph 1 menu"), nullptr);
  tap_button("Earlier graphs");
  tap_button("Graph 1 menu");
  tap_button("Enlarge");
  EXPECT_EQ(all_shown<GraphCard>(), QList{&shown<GraphCard>("ball.y (m)")});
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
