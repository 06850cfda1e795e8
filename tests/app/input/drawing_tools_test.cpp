// Strokes, shapes, joints and measures, by real touches.
#include <numbers>

#include "app/style/theme.h"
#include "app/support/task_test.h"
#include "engine/core/system.h"
#include "engine/observe/quantity.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"
#include "model/display_kinds.h"
#include "model/edits.h"

namespace fb {
namespace {

class Drawn : public TaskTest {
 protected:
  Drawn() { begin(""); }

  void begin(const std::string& parts) {
    open(R"({"freebody": 2, "gravity": 10, "collisions": {}, "view": {"x": [-4, 4], "y": [-3, 3]})" +
         (parts.empty() ? "" : ", " + parts) + "}");
  }
  /// From a point of the world.
  Turtle from(Vec2 point, double heading) { return {at(pixel(point)), heading}; }
  double metres(double length) { return length * view().camera().scale(); }
  void track(const Turtle& path, unsigned seed = 1) {
    act_on({"Track"});
    draw(path, seed);
  }
  void put(const char* form, Vec2 point) {
    act_on({"Body", form});
    act_at(pixel(point));
  }
  double at_time(double time, const std::string& formula) {
    Simulation run(document().system());
    run.advance(time);
    return run.value(Quantity(*document().system(), formula));
  }
  /// No impact has taken any, so every joint is smooth.
  void expect_energy_kept_until(double time) {
    EXPECT_NEAR(at_time(time, "world.energy"), at_time(0, "world.energy"), 1e-7);
  }
};

TEST_F(Drawn, ABowlAndADomeAreSolidUnderneathWhicheverWayTheyAreDrawn) {
  for (const Turtle& path : {from({-2, 1}, -90).bend(metres(2), 180), from({2, 1}, -90).bend(metres(2), -180),
                             from({-2, -1}, 90).bend(metres(2), -180), from({2, -1}, 90).bend(metres(2), 180)}) {
    begin("");
    track(path);
    ASSERT_TRUE(world().tracks.at(0).has(track_key::arc_radius));
    const LaidSegment arc = segments_of(world(), 0).front();
    EXPECT_NEAR(arc.size, 2, 0.21);
    put("Point", arc.point_at(0.5));
    ASSERT_TRUE(world().bodies.at(0).has(placing_key::on));
    EXPECT_GT(at_time(0, "A.normal.y"), 9.5);
  }
}

TEST_F(Drawn, AWavyStrokeIsASmoothCurve) {
  track(from({-3.5, 2}, -55).bend(metres(1.8), 105).bend(metres(1.2), -100).bend(metres(1.8), 90));
  EXPECT_TRUE(world().tracks.at(0).get(track_key::spline));
  put("Point", {-3.2, 1.6});
  expect_energy_kept_until(1);
}

TEST_F(Drawn, ASpringThatLooksLevelIsLevelAndGivesItsPeriod) {
  for (const char* form : {"Point", "Block"}) {
    begin(R"("tracks": [{"y": "-1"}])");
    put(form, {1, -0.9});
    act_on({"Spring"});
    act_along({centre_of(0) + QPointF(-220, 5), centre_of(0)});
    ASSERT_EQ(world().forces.size(), 1U);
    const Scene scene = view().current_scene();
    const QPolygonF drawn = scene.route_of(scene.snapshot.links.at(0));
    EXPECT_NEAR(drawn.front().y(), drawn.back().y(), 1e-6) << form;
    document().edit("", [](World& edited) { edited.forces[0].set(key::length, 2.0).set(key::stiffness, 25.0); });
    act_at(centre_of(0));
    const std::string halt = world().bodies[0].name() + " has swung there and back";
    act_on({"Stop when…", halt.c_str()});
    play();
    EXPECT_NEAR(on_card("t"), 2 * std::numbers::pi / 5, 1e-7) << form;
    EXPECT_FALSE(shown<AnswerCard>("Answer").text().contains("omega"));
  }
}

TEST_F(Drawn, ARampAndFloorOfOneStrokeSplitSoThatOnlyTheFloorIsRough) {
  track(from({-3.5, 1.5}, -60).line(metres(1.5)).bend(metres(1.6), 60).line(metres(4.5)));
  put("Point", segments_of(world(), 0).front().point_at(0.6));
  const Vec2 start = start_of(0).position;
  const LaidSegment floor = segments_of(world(), 0).back();
  act_at(pixel(floor.point_at(0.5)));
  act_on({"Split at its joints"});
  ASSERT_EQ(world().tracks.size(), 3U);
  EXPECT_NEAR(norm(start_of(0).position - start), 0, 1e-11);
  act_at(pixel(floor.point_at(0.5)));
  fill("Kinetic friction", {"1"});
  // m g h = μ m g d.
  EXPECT_NEAR(at_time(4, "A.x"), floor.start.x + (start.y - floor.start.y), 1e-7);
}

TEST_F(Drawn, ABlockThatCannotTurnWithItsTrackIsNotedAndBecomesAPoint) {
  begin(R"("tracks": [{"points": [[-3, 1], [0, -1], [9, -1]]}], "corners": "smooth")");
  put("Block", {-2.2, 0.7});
  ASSERT_TRUE(eventually([this] { return says("rides on a corner"); }));
  act_on({"Make it a point"});
  const double drop = start_of(0).position.y + 1;
  EXPECT_NEAR(at_time(1.6, "block.vx"), std::sqrt(2 * 10 * drop), 1e-7);

  begin(R"("tracks": [{"points": [[-3, 1], [30, -21]]}])");
  put("Block", {-2.2, 0.7});
  QTest::qWait(400);
  EXPECT_FALSE(says("rides on a corner"));
}

TEST_F(Drawn, ACurveJoinsTheTracksAtItsEndsWithoutAKink) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    begin(R"json("tracks": [{"points": [[-3.5, 2.5], [-2, "2.5 - 1.5 sqrt(3)"]]}, {"points": [[-0.3, -1], [9, -1]]}],
                 "bodies": [{"name": "A", "position": {"on": "track1", "along": 0.2}}])json");
    track(from({-2, 2.5 - 1.5 * std::numbers::sqrt3}, -55).bend(metres(2), 55), seed);
    EXPECT_GT(at_time(1.3, "A.x"), 0) << seed;
    expect_energy_kept_until(1.3);
  }
}

TEST_F(Drawn, HandlesAndTypedNumbersReshapeALoopAndKeepItJoined) {
  begin(R"("tracks": [{"name": "T", "origin": [-1, -2], "origin_after": 2, "segments":
      [{"length": 4, "angle": "-60°"}, {"radius": 1, "to": 0}, {"length": 1}, {"radius": 0.5, "to": "360°"}, {"length": 9}]}],
      "bodies": [{"name": "A", "position": {"on": "T", "along": 0.4}}])");
  act_at(pixel({2.5, -2}));
  act_along({pixel({0, -1}), pixel({0, -0.4})});
  EXPECT_NEAR(segments_of(world(), 0).at(3).size, 0.8, 1e-12);
  act_on_tag("60°");
  key_in({"7", "0"});
  EXPECT_NEAR(norm(start_of(0).acceleration), 10 * std::sin(7 * std::numbers::pi / 18), 1e-9);
  EXPECT_EQ(document().history().count(), 2U);
  EXPECT_GT(at_time(2.2, "A.x"), 1);
  expect_energy_kept_until(2.2);
  EXPECT_EQ(parse_world(world_text(world())), world());
}

TEST_F(Drawn, AWedgeIsSolidFromBehindAtAnySlope) {
  track(from({-3, -2}, 30).line(metres(4)).corner(-120).line(metres(2)));
  act_on_tag("30°");
  key_in({"4", "5"});
  const Vec2 heel = segments_of(world(), 0).back().end();
  EXPECT_NEAR(heel.y, segments_of(world(), 0).front().start.y, 1e-12);
  document().edit("Throw", [&](World& edited) {
    add_part(
        edited,
        Part(body_kind()).set(body_key::position, to_point(heel + Vec2{1, 1})).set(body_key::velocity, {-20.0, 0.0}));
  });
  EXPECT_NEAR(at_time(0.2, "A.x"), heel.x, 1e-9);
}

TEST_F(Drawn, APlankIsNotShadedAsAWedge) {
  begin(R"("tracks": [{"points": [[-3, -2], [3, 2]]}])");
  EXPECT_NE(color_at(pixel({2.1, -1.1})), theme().ground);
  begin(R"("tracks": [{"points": [[-3, -2], [3, 2], [3, -2]]}])");
  EXPECT_EQ(color_at(pixel({2.1, -1.1})), theme().ground);
}

TEST_F(Drawn, EachShapeHasItsInertiaAndLiesOnTheFloor) {
  begin(R"("tracks": [{"y": "-1"}])");
  double x = -3;
  for (const char* form : {"Ball", "Disc", "Hoop", "Block", "Cart"}) put(form, {x += 1.2, -0.8});
  for (const auto& [body, share] : {std::pair(0U, 0.4), std::pair(1U, 0.5), std::pair(2U, 1.0)})
    EXPECT_NEAR(document().system()->nodes[body].inertia, share * std::pow(start_of(body).position.y + 1, 2), 1e-12);
  for (std::size_t body = 0; body < 5; ++body) {
    EXPECT_TRUE(world().bodies[body].has(placing_key::on));
    EXPECT_LT(norm(start_of(body).acceleration), 1e-9);
  }
}

TEST_F(Drawn, ABlockDroppedOnAnotherRestsOnIt) {
  begin(R"("tracks": [{"y": "-1"}])");
  put("Block", {0, -0.9});
  put("Block", start_of(0).position + Vec2{0.05, 0.45});
  EXPECT_NEAR(at_time(0.5, "block.normal.track1"), 20, 1e-9);
}

TEST_F(Drawn, AnOutlineBecomesAPolygonWithItsCorners) {
  act_on({"Body", "Polygon"});
  draw(from({-1, 0}, 0)
           .line(metres(3))
           .corner(90)
           .line(metres(2))
           .corner(90)
           .line(metres(3))
           .corner(90)
           .line(metres(1.9)),
       3);
  ASSERT_EQ(world().bodies.at(0).get(body_key::points).size(), 4U);
  EXPECT_NEAR(document().system()->nodes[0].inertia, (9.0 + 4) / 12, 0.15);
}

TEST_F(Drawn, AHandleOrATwistTurnsAShapeAndAnotherSetsItsSpin) {
  put("Beam", {0, 0});
  const auto turned_by = [this](QPointF handle, double angle) {
    return centre_of(0) + on_screen(turned(in_world(handle - centre_of(0)), angle));
  };
  const ShapeHandles handles = view().current_scene().shape_handles().value_or(ShapeHandles{});
  act_along({handles.turn, turned_by(handles.turn, 0.25), turned_by(handles.turn, 0.53)});
  EXPECT_NEAR(start_of(0).angle, std::numbers::pi / 6, 1e-12);
  const QPointF spin = handles.spin.value_or(QPointF());
  act_along({spin, turned_by(spin, -0.3), turned_by(spin, -3 * ShapeHandles::sweep_per_spin)});
  EXPECT_EQ(start_of(0).spin, -3);

  const QPointF centre = centre_of(0);
  wait_a_second();
  press(0, centre + QPointF(80, 0));
  press(1, centre - QPointF(80, 0));
  for (int step = 1; step <= 20; ++step) {
    const QPointF arm = on_screen(turned({80, 0}, step * std::numbers::pi / 60));
    move_to(0, centre + arm);
    move_to(1, centre - arm);
  }
  lift(0);
  lift(1);
  EXPECT_NEAR(start_of(0).angle, std::numbers::pi / 2, 1e-12);
  EXPECT_EQ(document().history().count(), 4U);
}

// About its end, α = 3g/(2L).
TEST_F(Drawn, PinsWeldsAndMotorsAreMadeByATap) {
  act_on({"Body", "Beam"});
  act_along({pixel({-1, 0}), pixel({1, 0})});
  act_on({"More", "Pin"});
  act_at(pixel({-1, 0}) + QPointF(4, 5));
  EXPECT_NEAR(at_time(0, "beam.alpha"), -7.5, 1e-9);
  // With 1 kg at its tip too, α = (1 + 2) g / (4/3 + 4).
  put("Point", {1, 0});
  act_on({"More", "Weld"});
  act_at(pixel({1, 0}));
  EXPECT_NEAR(at_time(0, "beam.alpha"), -30 / (16.0 / 3), 1e-9);
  act_on({"More", "Motor"});
  act_at(pixel({-1, 0}));
  EXPECT_EQ(world().constraints.size(), 3U);
  EXPECT_NEAR(at_time(0.5, "beam.angle"), 0.5, 1e-9);
}

// a = (m₂ − m₁) g / (m₁ + m₂ + M/2).
TEST_F(Drawn, ARopeOverADiscGoesRoundItsRim) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    begin(R"("bodies": [{"name": "P", "shape": "disc", "radius": 0.5, "mass": 2, "position": [0, 1.5]}])");
    act_on({"Cable"});
    draw(from({-0.5, -1.5}, 90).line(metres(3)).bend(metres(0.55), -180).line(metres(2)), seed);
    ASSERT_EQ(world().bodies.size(), 3U);
    document().edit("Mass", [](World& edited) { edited.bodies.at(2).set(body_key::mass, 3.0); });
    EXPECT_LT(norm(start_of(1).acceleration - Vec2{0, 4}), 1e-9) << seed;
  }
}

// a = g / (1 + ½).
TEST_F(Drawn, ARopeDrawnUpFromARimMakesAYoYo) {
  begin(R"("bodies": [{"name": "P", "shape": "disc", "radius": 0.5, "position": [0, 0]}])");
  act_on({"Cable"});
  act_along({pixel({0.5, 0}), pixel({0.6, 2})});
  EXPECT_LT(norm(start_of(0).acceleration - Vec2{0, -20.0 / 3}), 1e-9);
}

TEST_F(Drawn, AWeightDroppedUnderAPulleyOrItsPivotHangsPlumb) {
  begin(
      R"("parameters": {"d": 0.33}, "bodies": [{"name": "P", "fixed": true, "pulley": true, "position": ["d", 2]}, {"name": "B", "position": [-3, 1]}],
      "constraints": [{"type": "rod", "between": [[-2.05, 2], "B"]}])");
  put("Point", {0.45, 0});
  act_along({centre_of(1), pixel({-1.95, 0})});
  document().edit("Slide", [](World& edited) { set_parameter(edited, "d", 1.0); });
  EXPECT_EQ(start_of(1).position.x, -2.05);
  EXPECT_EQ(start_of(2).position.x, 1);
}

TEST_F(Drawn, ADragShowsWhichPlacingItWillMake) {
  begin(R"("tracks": [{"y": "-1"}], "bodies": [{"name": "A", "position": [0, 1]}])");
  const auto has_hint_over = [this](Vec2 point) { return color_at(pixel(point) - QPointF(0, 56)) == theme().surface; };
  press(0, centre_of(0));
  slide(0, pixel({2.1, 1}));
  const QImage in_the_air = picture();
  slide(0, pixel({2.1, -0.95}));
  EXPECT_TRUE(has_hint_over({2.1, -1}));
  EXPECT_NE(picture(), in_the_air);
  lift(0);
}

TEST_F(Drawn, TwoNewBodiesCollide) {
  start_afresh();
  act_on({"Track"});
  act_at(spot(0.5, 0.7));
  act_on({"Body"});
  act_along({spot(0.3, 0.69), spot(0.4, 0.69)});
  act_on({"Body"});
  act_at(spot(0.6, 0.69));
  EXPECT_TRUE(says("so that they collide"));
  EXPECT_NEAR(at_time(5, "B.vx"), start_of(0).velocity.x, 1e-9);
  EXPECT_NEAR(at_time(5, "A.vx"), 0, 1e-9);
}

TEST_F(Drawn, ANoteOffersToMakeBodiesCollideThatPassThroughEachOther) {
  open_with(R"("gravity": 0, "bodies": [{"name": "A", "position": [-2, 0], "velocity": [2, 0]}])");
  put("Point", {1, 0});
  ASSERT_TRUE(eventually([this] { return says("A and B pass through each other."); }));
  act_on({"Make them collide"});
  EXPECT_NEAR(at_time(3, "B.vx"), 2, 1e-9);
  EXPECT_FALSE(says("pass through"));
}

TEST_F(Drawn, ANoteOffersToKeepTheSpeedThatACornerTakes) {
  begin(R"("tracks": [{"points": [[-3, 1], [0, -1], [9, -1]]}])");
  put("Point", {-1.5, 0});
  ASSERT_TRUE(eventually([this] { return button("Keep its speed") != nullptr; }));
  act_on({"Keep its speed"});
  EXPECT_NEAR(at_time(1.5, "A.speed"), std::sqrt(20 * (start_of(0).position.y + 1)), 1e-8);
}

TEST_F(Drawn, MeasuresFollowBodiesAndAreSaved) {
  begin(R"("bodies": [{"name": "A", "position": [1, 2]}])");
  act_on({"More", "Ruler"});
  act_along({pixel({-2, 2}), centre_of(0)});
  act_on({"More", "Protractor"});
  act_along({pixel({-2, -2}), pixel({0, 0})});
  act_on({"More", "Note"});
  act_at(centre_of(0));
  type_into("Text", "<b>Watch</b> this");
  act_on({"More", "Target"});
  act_at(pixel({3, -2}));
  EXPECT_NEAR(at_time(std::sqrt(0.8), "ruler1.length"), 5, 1e-9);
  EXPECT_NEAR(at_time(0, "protractor1.angle"), std::numbers::pi / 4, 1e-12);
  act_along({pixel({3, -2}), pixel({2, -1})});
  EXPECT_EQ(at_time(0, "target.x"), 2);
  EXPECT_EQ(parse_world(world_text(world())), world());
  EXPECT_EQ(world().annotations.at(2).get(key::text), "<b>Watch</b> this");
  act_at(centre_of(0) + QPointF(0, 4));
  act_on({"Remove the selection"});
  EXPECT_EQ(world().annotations.size(), 2U);
}

TEST_F(Drawn, ATargetInTheAirIsHitAtTheRightSpeed) {
  begin(
      R"("tracks": [{"y": "-1"}], "bodies": [{"name": "A", "position": [-3, -1], "velocity": [2, 2]}], "annotations": [{"type": "target", "name": "T", "at": [1, 1]}])");
  solve("Speed that hits T");
  // At 45°, y = x − g x²/v².
  EXPECT_NEAR(on_card("Speed that hits T"), std::sqrt(10 * 16 / 2.0), 1e-7);
}

TEST_F(Drawn, LeavingIsNotASeamBetweenTwoTracks) {
  begin(
      R"("tracks": [{"points": [[-3, 0], [0, 0]]}], "bodies": [{"name": "A", "position": [-2, 0], "velocity": [2, 0]}])");
  act_on({"Stop when…", "A leaves the track"});
  track(from({0, 0}, 0).line(metres(2)));
  play();
  EXPECT_NEAR(on_card("A.x"), segments_of(world(), 1).front().end().x, 1e-7);
}

TEST_F(Drawn, WhenThenKicksAtAChosenTimeAndShowsOnTheTimeline) {
  begin(R"("bodies": [{"name": "A", "mass": 2}])");
  act_on({"When… then…", "After a time…"});
  key_in({"0", ".", "5"});
  act_on({"Kick A…"});
  type_into("Impulse x", "6");
  EXPECT_NEAR(at_time(1, "A.x"), 1.5, 1e-9);
  EXPECT_EQ(std::ranges::count(playback().recording().events, EventKind::Action, &Event::kind), 1);
}

}  // namespace
}  // namespace fb
