#include "app/support/canvas_test.h"

namespace fb {
namespace {

class Tools : public CanvasTest {
 protected:
  Tools() { open(R"({"freebody": 1, "view": {"x": [-4, 4], "y": [-3, 3]}})"); }

  void place_body(Vec2 at) {
    tap_button("Body");
    tap(pixel(at));
    settle();
  }
  void draw(const QString& tool, Vec2 from, Vec2 to) {
    tap_button(tool);
    drag(pixel(from), pixel(to));
  }
};

TEST_F(Tools, BodyPlacesOneSelectsItAndGivesWayToSelect) {
  place_body({1, 2});
  EXPECT_EQ(start_of(0).position, (Vec2{1, 2}));
  EXPECT_EQ(document().selection(), (PartRef{Section::Bodies, 0}));
  tap(pixel({-1, 0}));
  EXPECT_EQ(world().bodies.size(), 1U);
}

TEST_F(Tools, RodInEmptySpaceMakesAPendulumInOneUndoStep) {
  draw("Rod", {0, 2}, {2, 0});
  // Released at 45°, it accelerates at g sin 45°.
  EXPECT_NEAR(norm(start_of(0).acceleration), 9.81 / std::sqrt(2), 1e-9);
  tap_button("Undo");
  EXPECT_TRUE(world().bodies.empty() && world().constraints.empty());
}

TEST_F(Tools, SpringJoinsTwoBodiesRelaxed) {
  place_body({-1, 0});
  place_body({2, 0});
  draw("Spring", {-1, 0}, {2, 0});
  EXPECT_EQ(ends_of(world().forces.at(0)), (Ends{"A", "B"}));
  EXPECT_EQ(document().start().links.at(0).tension, 0);
}

TEST_F(Tools, CableDraggedOverAPulleyPassesThroughIt) {
  place_body({-1, -1});
  double_tap(pixel({0, 2}));
  choose("Add a pulley");
  tap_button("Cable");
  press(0, pixel({-1, -1}));
  slide(0, pixel({0, 2}));
  slide(0, pixel({1, -1}));
  lift(0);
  EXPECT_EQ(ends_of(world().constraints.at(0)), (Ends{"A", "pulley1", "B"}));
}

TEST_F(Tools, WeightsUnderTheRimsOfOnePulleyHangStraight) {
  open_with(R"("bodies": [{"name": "wheel", "position": [0, 2], "fixed": true, "pulley": true},
      {"name": "A", "position": [-0.2, -2]}, {"name": "B", "mass": 3, "position": [0.2, -1]}])");
  draw_through("Cable", {{-0.2, -2}, {-0.1, 2}, {0.1, 2}, {0.2, -1}});
  EXPECT_LT(norm(start_of(0).acceleration - Vec2{0, 9.81 * (3 - 1) / (3 + 1)}), 1e-9);
  EXPECT_EQ(document().history().count(), 1U);
}

TEST_F(Tools, WhereBodiesCollideNewOnesAreDiscsAndRestAgainstEachOther) {
  open_with(
      R"("collisions": {}, "tracks": [{"y": "0"}], "bodies": [{"name": "A", "radius": 0.5, "position": [0, 0.5]}])");
  for (const Vec2 point : {Vec2{0, 1}, Vec2{0.3, 0.1}}) {
    tap_button("Body");
    tap(pixel(point));
    settle();
  }
  const double radius = std::get<double>(world().bodies.at(1).get(body_key::radius));
  EXPECT_GT(radius, 0);
  for (const std::size_t body : {1, 2}) {
    EXPECT_NEAR(norm(start_of(body).position - start_of(0).position), 0.5 + radius, 1e-10);
    EXPECT_LT(norm(start_of(body).acceleration), 1e-9);
  }
}

TEST_F(Tools, AFreeSpringsTipSettlesOnASlope) {
  open_with(R"json("tracks": [{"y": "x tan(30°)"}],
      "forces": [{"type": "free_spring", "anchor": [0, 0], "tip": [0, 1.5], "stiffness": 9, "capture": 0.2}])json");
  tap(pixel({0, 0.7}));
  drag(pixel({0, 1.5}), pixel({1.7, 1.05}));
  const Vec2 tip = document().start().links.at(0).points.back();
  EXPECT_NEAR(tip.y, tip.x / std::sqrt(3.0), 1e-9);
}

TEST_F(Tools, ABodyPlacedOnADrawnRampSlidesDownIt) {
  draw("Track", {2, -1}, {-2, 2});
  place_body({0, 0.5});
  // A 3-4-5 ramp.
  EXPECT_NEAR(norm(start_of(0).acceleration), 9.81 * 3 / 5, 1e-9);
}

TEST_F(Tools, ARampDrawnNearARoundSlopeHasExactlyThatSlope) {
  draw("Track", {2, -1}, {-2, 1.4});
  place_body({0, 0.2});
  EXPECT_NEAR(norm(start_of(0).acceleration), 9.81 / 2, 1e-9);
}

TEST_F(Tools, ASecondRodFromABobMakesADoublePendulum) {
  draw("Rod", {0, 2}, {1, 1});
  draw("Rod", {1, 1}, {2, 1});
  EXPECT_EQ(ends_of(world().constraints.at(1)), (Ends{"A", "B"}));
}

TEST_F(Tools, ARodFromALoneBodyEndsAtAFixedPoint) {
  place_body({1, 0});
  draw("Rod", {1, 0}, {0, 2});
  EXPECT_EQ(ends_of(world().constraints.at(0)), (Ends{"A", Point{0.0, 2.0}}));
}

TEST_F(Tools, ACableDrawnUpAndDownIsAnAtwoodMachine) {
  for (const std::vector<Vec2>& stroke :
       {std::vector<Vec2>{{-0.5, -2}, {0, 2}, {0.5, -1}}, std::vector<Vec2>{{-1, -2}, {-0.9, 2}, {1.1, 2}, {1, -1}}}) {
    open_with(R"("bodies": [])");
    draw_through("Cable", stroke);
    EXPECT_EQ(document().history().count(), 1U);
    document().edit("Mass", [](World& edited) { edited.bodies.at(1).set(body_key::mass, 3.0); });
    EXPECT_LT(norm(start_of(0).acceleration - Vec2{0, 9.81 * (3 - 1) / (3 + 1)}), 1e-9);
    EXPECT_LT(norm(start_of(1).acceleration + start_of(0).acceleration), 1e-9);
  }
}

TEST_F(Tools, ACableFromABlockRunsAlongItsRampAndThenHangs) {
  open_with(R"("bodies": [{"name": "A", "position": [-2, -1.5]}], "tracks": [{"points": [[-3, -2.25], [2, 1.5]]}])");
  draw_through("Cable", {{-2, -1.4}, {2.4, 2.1}, {2.5, -1}});
  // Equal masses: a = g (1 − sin θ) / 2.
  EXPECT_LT(norm(start_of(1).acceleration - Vec2{0, -9.81 * (1 - 0.6) / 2}), 1e-9);
}

TEST_F(Tools, AGentlyCurvedStrokeIsAPlainCable) {
  draw_through("Cable", {{0, 2}, {1, 1.3}, {1.5, 0}});
  EXPECT_EQ(ends_of(world().constraints.at(0)).size(), 2U);
}

TEST_F(Tools, ForcePushesTheWayItIsDrawn) {
  place_body({0, 0});
  draw("Force", {0, 0}, {1, 0});
  EXPECT_GT(start_of(0).acceleration.x, 0);
  EXPECT_DOUBLE_EQ(start_of(0).acceleration.y, -9.81);
}

TEST_F(Tools, TappingTwoBodiesOffersToJoinThem) {
  place_body({-1, 0});
  place_body({2, 0});
  now += std::chrono::seconds(1);
  press(0, centre_of(0));
  press(1, centre_of(1));
  lift(0);
  lift(1);
  choose("Join with a rod");
  EXPECT_EQ(ends_of(world().constraints.at(0)), (Ends{"A", "B"}));
}

TEST_F(Tools, DeleteRemovesABodyWithItsRod) {
  draw("Rod", {0, 2}, {2, 0});
  tap(centre_of(0));
  QTest::keyClick(&window, Qt::Key_Delete);
  EXPECT_TRUE(world().bodies.empty() && world().constraints.empty());
}

}  // namespace
}  // namespace fb
