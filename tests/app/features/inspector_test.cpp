#include "app/features/inspector/inspector.h"

#include <QScrollBar>

#include "app/style/flick_area.h"
#include "app/style/list_row.h"
#include "app/style/slider.h"
#include "app/support/panel_test.h"
#include "app/view/plot.h"
#include "io/world_file.h"

namespace fb {
namespace {

class InspectorTest : public PanelTest {
 protected:
  InspectorTest() { open(dropped_ball); }

  Scalar mass() { return world().bodies.at(0).get(body_key::mass); }
};

TEST_F(InspectorTest, AFieldTakesADecimalCommaAndItsUnitAsOneUndoStep) {
  tap_button("ball");
  type_into("Mass", "3,5 kg");
  EXPECT_EQ(mass(), Scalar(3.5));
  EXPECT_EQ(shown<Entry>("Mass").text(), "3.5");
  tap_button("Undo");
  EXPECT_EQ(mass(), Scalar(2.0));
  EXPECT_EQ(shown<Entry>("Mass").text(), "2");
}

TEST_F(InspectorTest, AFormulaIsKeptAndFollowsItsParameter) {
  tap_button("ball");
  type_into("Velocity x", "10 sin(θ)");
  EXPECT_NEAR(start_of(0).velocity.x, 5, 1e-12);
  type_into("θ", "90");
  EXPECT_NEAR(start_of(0).velocity.x, 10, 1e-12);
  EXPECT_EQ(shown<Entry>("Velocity x").text(), "10 sin(θ)");
}

TEST_F(InspectorTest, ARefusedEntryStaysWithItsReasonUntilEscape) {
  tap_button("ball");
  type_into("Mass", "2 + heavy");
  auto& entry = shown<Entry>("Mass");
  EXPECT_EQ(mass(), Scalar(2.0));
  EXPECT_EQ(entry.text(), "2 + heavy");
  EXPECT_TRUE(says("heavy"));
  QTest::keyPress(&entry, Qt::Key_Escape);
  EXPECT_EQ(entry.text(), "2");
  EXPECT_FALSE(says("heavy"));
}

TEST_F(InspectorTest, TheKeypadTypesWithoutAKeyboard) {
  tap_button("ball");
  tap_entry("Mass");
  tap_keys({"f(x)", "exp", "9", "8", "Backspace", ")", "Cursor left", "/", "3", "Done"});
  EXPECT_EQ(mass(), Scalar("exp(9/3)"));
  EXPECT_EQ(button("Done"), nullptr);
}

TEST_F(InspectorTest, WhatIsTypedCountsBeforeAnotherButtonActs) {
  tap_button("ball");
  tap_entry("Mass").insert("7");
  tap_button("Step");
  EXPECT_EQ(mass(), Scalar(7.0));
}

TEST_F(InspectorTest, ASliderDragIsOneUndoStepAndEndsOnARoundNumber) {
  auto& slider = shown<Slider>("h slider");
  drag(reach(slider, slider.point_at(0.5)), reach(slider, slider.point_at(0.8)));
  EXPECT_EQ(world().parameters.at(0).value, Scalar(8.0));
  EXPECT_EQ(start_of(0).position.y, 8);
  EXPECT_EQ(document().history().count(), 1U);
}

TEST_F(InspectorTest, TheForceTableGivesWeightAndItsWork) {
  tap_button("ball");
  play_to_stop();
  EXPECT_EQ(shown<ListRow>("Weight").accessibleDescription(), "20.00 N 100 J");
  tap_button("Weight");
  EXPECT_EQ(document().highlighted_force(), ForceLabel{ForceKind::Weight});
  tap_button("Graph");
  EXPECT_EQ(world().graphs.back().get(graph_key::y), Texts{"ball.gravity"});
}

TEST_F(InspectorTest, EveryOfferedForceCanBeAddedAndDeleted) {
  const World before = world();
  for (qsizetype choice = 8; choice > 0; --choice) {
    tap_button("ball");
    tap_button("Add a force");
    const QList<ListRow*> rows = all_shown<ListRow>();
    ListRow& row = *rows.at(rows.size() - choice);
    tap(reach(row, row.rect().center()));
    ASSERT_EQ(world().forces.size(), 1U);
    EXPECT_EQ(document().selection(), (PartRef{Section::Forces, 0}));
    tap_button("Delete");
    EXPECT_EQ(world(), before);
  }
}

TEST_F(InspectorTest, ATypedPositionStretchesASpringAsADragDoes) {
  open_with(R"("bodies": [{"name": "A"}], "forces": [{"type": "spring", "between": [[0, 2], "A"], "stiffness": 20}])");
  tap(centre_of(0));
  type_into("Position y", "-0.5");
  EXPECT_DOUBLE_EQ(document().start().links.at(0).tension, 20 * 0.5);
}

TEST_F(InspectorTest, FoldedFieldsRenameABodyAndGiveItAPath) {
  tap_button("ball");
  EXPECT_EQ(button("Prescribed path"), nullptr);
  tap_button("More settings");
  type_into("Name", "stone");
  EXPECT_EQ(world().halts.at(0).get(halt_key::when), "stone.y = 0");
  tap_button("Prescribed path");
  EXPECT_FALSE(shown<Entry>("x(t)").visibleRegion().isEmpty());
  type_into("x(t)", "3t");
  EXPECT_EQ(start_of(0).velocity, (Vec2{3, 0}));
  EXPECT_EQ(start_of(0).position, (Vec2{0, 5}));
}

TEST_F(InspectorTest, SettingsShowOnlyWhatHasAnEffect) {
  tap_button("World settings");
  tap_button("More settings");
  EXPECT_THROW(shown<Entry>("Step"), std::runtime_error);
  tap_button("Integrator");
  tap_button("rk4");
  type_into("Step", "0,01 s");
  EXPECT_EQ(world().settings.get(settings_key::integrator), "rk4");
  EXPECT_EQ(world().settings.get(settings_key::dt), Scalar(0.01));
}

TEST_F(InspectorTest, AFlickScrollsWithoutPressingTheRowUnderIt) {
  window.files().open_copy(load_world("examples/rope-bridge.freebody"));
  auto& row = shown<ListRow>("P3");
  const QPointF from = reach(row, row.rect().center());
  drag(from, from - QPointF(0, 160));
  const QScrollBar* bar = shown<Inspector>("Inspector").findChild<FlickArea*>()->verticalScrollBar();
  EXPECT_TRUE(eventually([bar] { return bar->value() > 50; }));
  EXPECT_EQ(document().selection(), std::nullopt);
}

TEST_F(InspectorTest, TheKeypadChecksAsItGoesAndCompletesNames) {
  tap_button("ball");
  tap_entry("Mass");
  tap_keys({"2", "h"});
  EXPECT_TRUE(says("= 10 kg"));
  tap_keys({"abc", "q"});
  EXPECT_TRUE(says("\"hq\""));
  tap_keys({"Cancel"});
  document().select(PartRef{Section::Graphs, 0});
  tap_entry("Across");
  tap_keys({"ball.", "abc", "s", "p", "speed", "Done"});
  EXPECT_EQ(world().graphs.at(0).get(graph_key::x), "ball.speed");
}

TEST_F(InspectorTest, AFormulaShowsItsCurveAndItsDerivative) {
  open(R"({"freebody": 1, "tracks": [{"name": "hill", "y": "0", "range": [0, 2]}]})");
  tap_button("hill");
  tap_entry("y");
  tap_keys({"x", "^", "3"});
  EXPECT_TRUE(says("d/dx = 3·x²"));
  const QList<QPointF> points = shown<Plot>("Preview").drawn_points(0);
  ASSERT_GT(points.size(), 50);
  for (const QPointF point : points) {
    EXPECT_NEAR((point.y() - points.first().y()) / (points.last().y() - points.first().y()), std::pow(point.x(), 3),
                1e-9);
  }
}

TEST_F(InspectorTest, OneTapTurnsAFieldIntoAParameter) {
  const World before = world();
  tap_button("ball");
  tap_entry("Mass");
  tap_keys({"Make a parameter"});
  EXPECT_EQ(mass(), Scalar("m_ball"));
  EXPECT_EQ(world().parameters.back(), (Parameter{"m_ball", 2.0, 0.5, 5.0, "kg"}));
  EXPECT_NO_THROW(shown<Slider>("m_ball slider"));
  tap_button("Undo");
  EXPECT_EQ(world(), before);
}

TEST_F(InspectorTest, AParameterIsAddedRenamedRangedAndDeleted) {
  tap_button("Add a parameter");
  type_into("a", "2h + 1");
  tap_button("Edit parameter h");
  type_into("Name", "g");
  EXPECT_TRUE(says("already use"));
  type_into("Name", "height");
  type_into("Slider to", "20");
  EXPECT_EQ(world().parameters.front(), (Parameter{"height", 5.0, 0.0, 20.0, "m", UnitRole::Label}));
  EXPECT_EQ(world().parameters.back().value, Scalar("2height + 1"));
  tap_button("Delete the parameter");
  EXPECT_EQ(world().parameters.back().value, Scalar("2(5) + 1"));
  EXPECT_EQ(world().bodies.at(0).get(body_key::position).y, Scalar(5.0));
}

TEST_F(InspectorTest, AVelocityIsGivenBySpeedAndAngle) {
  tap_button("ball");
  type_into("Direction", "30");
  type_into("Speed at the start", "h + 15");
  EXPECT_NEAR(start_of(0).velocity.x, 10 * std::sqrt(3), 1e-12);
  type_into("Direction", "θ + 60°");
  EXPECT_NEAR(start_of(0).velocity.y, 20, 1e-12);
  EXPECT_EQ(shown<Entry>("Speed at the start").text(), "h + 15");
}

TEST_F(InspectorTest, AForceIsChangedAndRemovedInItsRow) {
  open(
      R"({"freebody": 1, "bodies": [{"name": "A", "velocity": [3, 0]}], "forces": [{"type": "drag", "name": "air", "body": "A", "linear": 1}]})");
  tap_button("A");
  tap_button("Drag · air");
  type_into("Linear", "2");
  EXPECT_TRUE(says("x  −6.000 N"));
  tap_button("Remove Drag · air");
  EXPECT_TRUE(world().forces.empty());
  settle();
  tap_button("Weight");
  tap_button("Remove Weight");
  EXPECT_EQ(start_of(0).acceleration, Vec2{});
}

TEST_F(InspectorTest, ABodySaysWhichTracksHoldItAndATrackItsForces) {
  open(
      R"({"freebody": 1, "gravity": 10, "bodies": [{"name": "A", "mass": 2}, {"name": "B", "position": [1, 0]}], "tracks": [{"name": "table", "y": "0"}]})");
  for (const char* name : {"B", "More settings", "table"}) tap_button(name);
  EXPECT_EQ(world().tracks.at(0).get(track_key::bodies), Texts{"A"});
  tap_button("table");
  EXPECT_FALSE(world().tracks.at(0).has(track_key::bodies));
  tap_button("Deselect");
  tap_button("table");
  settle();
  EXPECT_EQ(shown<QLabel>("Normal force on A").text(), "20.000 N");
}

TEST_F(InspectorTest, ABodyHeldStillShowsNoRoundingError) {
  open(R"({"freebody": 1, "bodies": [{"name": "A", "mass": 1.7, "position": [0.37, -1.1]}], "constraints": [
           {"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": [[1.3, 0.2], "A"]}]})");
  tap_button("A");
  tap_button("Step");
  settle();
  EXPECT_EQ(shown<QLabel>("Velocity").text(), "(0, 0) m/s");
  EXPECT_EQ(shown<QLabel>("Acceleration").text(), "(0, 0) m/s²");
}

TEST_F(InspectorTest, ATrackTakesEachOfItsThreeForms) {
  open(R"({"freebody": 1, "tracks": [{"name": "ramp", "points": [[0, 1], [4, 3]]}]})");
  tap_button("ramp");
  tap_button("y(x)");
  EXPECT_EQ(world().tracks.at(0).get(track_key::y), "1 + 0.5 x");
  tap_button("x(u), y(u)");
  EXPECT_EQ(world().tracks.at(0).get(track_key::y), "1 + 0.5 u");
  tap_button("Points");
  const Points corners = world().tracks.at(0).get(track_key::points);
  EXPECT_EQ(corners.front(), (Point{0.0, 1.0}));
  EXPECT_EQ(corners.back(), (Point{4.0, 3.0}));
}

TEST_F(InspectorTest, AnAppliedForceTakesAnAngleAndWarnsOfAHiddenParameter) {
  open(
      R"({"freebody": 1, "gravity": 0, "parameters": {"m": 7}, "bodies": [{"name": "A"}], "forces": [{"type": "custom", "name": "push", "body": "A", "x": "4"}]})");
  tap_button("push");
  tap_button("Size, angle");
  type_into("Angle", "90");
  EXPECT_NEAR(start_of(0).acceleration.y, 4, 1e-12);
  type_into("Magnitude", "2 m");
  EXPECT_TRUE(says("not the parameter m"));
}

}  // namespace
}  // namespace fb
