#include <QAbstractButton>
#include <QWheelEvent>

#include "app/input/gesture_recognizer.h"
#include "app/style/toast.h"
#include "app/support/canvas_test.h"
#include "app/window/stage.h"
#include "app/window/workspace.h"

namespace fb {
namespace {

using Gestures = CanvasTest;

TEST_F(Gestures, TapSelectsWithinAFingersReachAndClearsElsewhere) {
  open_ball();
  tap(centre_of(0) + QPointF(21, 0));
  EXPECT_EQ(document().selection(), (PartRef{Section::Bodies, 0}));
  tap(pixel({2, 2}));
  EXPECT_FALSE(document().selection());
  EXPECT_FALSE(document().is_modified());
}

TEST_F(Gestures, DragSnapsToRoundNumbersAndIsOneUndoStep) {
  open_ball();
  drag(centre_of(0), pixel({1.01, -0.99}));
  EXPECT_EQ(start_of(0).position, (Vec2{1, -1}));
  tap_button("Undo");
  EXPECT_EQ(start_of(0).position, (Vec2{0, 1}));
  EXPECT_FALSE(document().history().can_undo());
  tap_button("Redo");
  EXPECT_EQ(start_of(0).position, (Vec2{1, -1}));
}

TEST_F(Gestures, HoldThenDragSetsAVelocityThatSnapsToTheAxis) {
  open_ball();
  press(0, centre_of(0));
  now += GestureRecognizer::hold_time;
  slide(0, centre_of(0) + QPointF(100, 4));
  lift(0);
  EXPECT_EQ(start_of(0).position, (Vec2{0, 1}));
  EXPECT_GT(start_of(0).velocity.x, 0);
  EXPECT_EQ(start_of(0).velocity.y, 0);
}

TEST_F(Gestures, TapThenDragSetsVelocity) {
  open_ball();
  tap(centre_of(0));
  press(0, centre_of(0));
  slide(0, centre_of(0) + QPointF(0, -90));
  lift(0);
  EXPECT_EQ(start_of(0).position, (Vec2{0, 1}));
  EXPECT_GT(start_of(0).velocity.y, 0);
}

TEST_F(Gestures, MouseMovesWithTheLeftButtonAndThrowsWithTheRight) {
  open_ball();
  mouse_drag(Qt::LeftButton, centre_of(0), pixel({-2, 0}));
  mouse_drag(Qt::RightButton, centre_of(0), centre_of(0) + QPointF(-80, 0));
  EXPECT_EQ(start_of(0).position, (Vec2{-2, 0}));
  EXPECT_LT(start_of(0).velocity.x, 0);
}

TEST_F(Gestures, SecondFingerCancelsADragCleanly) {
  open_ball();
  const World before = world();
  press(0, centre_of(0));
  slide(0, pixel({2, 1}));
  EXPECT_NE(world(), before);
  press(1, pixel({-2, -1}));
  lift(1);
  slide(0, pixel({3, 2}));
  lift(0);
  EXPECT_EQ(world(), before);
  EXPECT_EQ(document().history().count(), 0U);
}

TEST_F(Gestures, UndoDuringADragEndsTheDrag) {
  open_with(R"("bodies": [])");
  tap_button("Body");
  tap(pixel({0, 0}));
  now += std::chrono::seconds(1);
  press(0, centre_of(0));
  slide(0, pixel({2, 1}));
  document().history().undo();
  slide(0, pixel({3, 1}));
  lift(0);
  EXPECT_TRUE(world().bodies.empty());
}

TEST_F(Gestures, PanAndPinchKeepTheWorldUnderTheFingers) {
  open_ball();
  const QPointF moved = pixel({2, 2}) + QPointF(-120, 70);
  drag(pixel({2, 2}), moved);
  EXPECT_LT(length_of(pixel({2, 2}) - moved), 1.5);

  const double scale = view().camera().scale();
  const Vec2 held = view().camera().to_world({600, 400});
  press(0, {600, 400});
  press(1, {700, 400});
  slide(1, {850, 400});
  lift(0);
  lift(1);
  EXPECT_NEAR(view().camera().scale() / scale, 2.5, 1e-9);
  EXPECT_LT(length_of(pixel(held) - QPointF(600, 400)), 1e-6);
  EXPECT_FALSE(document().is_modified());
}

TEST_F(Gestures, WheelZoomsAboutThePointer) {
  open_ball();
  const double scale = view().camera().scale();
  const QPointF at = pixel({2, 1});
  QWheelEvent wheel(at, view().viewport()->mapToGlobal(at), {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(view().viewport(), &wheel);
  EXPECT_GT(view().camera().scale(), scale);
  EXPECT_LT(length_of(pixel({2, 1}) - at), 1e-6);
}

TEST_F(Gestures, RodsTakeTheNewLengthAndSpringsStretch) {
  open_with(R"("bodies": [{"name": "A", "position": [0, 0]}],
      "forces": [{"type": "spring", "between": [[-2, 0], "A"], "stiffness": 10}],
      "constraints": [{"type": "rod", "between": [[1, 2], "A"], "length": "√5"}])");
  drag(centre_of(0), pixel({1, 0}));
  EXPECT_EQ(start_of(0).position, (Vec2{1, 0}));
  for (const LinkState& link : document().start().links) {
    EXPECT_DOUBLE_EQ(link.rest_length, 2);
    if (link.shape == LinkShape::Coil) {
      EXPECT_DOUBLE_EQ(link.tension, 10);
    }
  }
}

TEST_F(Gestures, APendulumCanOnlyBeThrownAcrossItsRod) {
  open_with(R"("bodies": [{"name": "A"}], "constraints": [{"type": "rod", "between": [[0, 2], "A"]}])");
  mouse_drag(Qt::RightButton, centre_of(0), centre_of(0) + QPointF(80, 60));
  EXPECT_GT(start_of(0).velocity.x, 0);
  EXPECT_NEAR(start_of(0).velocity.y, 0, 1e-12);
  EXPECT_TRUE(playback().recording().warnings.empty());
}

TEST_F(Gestures, MovingAnAnchorRelaxesItsSpringAndADoubleTapRemovesIt) {
  open_with(R"("bodies": [{"name": "A"}],
      "forces": [{"type": "spring", "between": [[0, 2], "A"], "stiffness": 10, "length": 1}])");
  drag(pixel({0, 2}), pixel({-3, 0}));
  EXPECT_DOUBLE_EQ(document().start().links.at(0).rest_length, 3);
  double_tap(pixel({-3, 0}));
  EXPECT_TRUE(world().forces.empty());
  window.workspace().stage().toast().findChild<QAbstractButton*>()->click();
  EXPECT_EQ(world().forces.size(), 1U);
}

TEST_F(Gestures, ABodySettlesOnASurfaceAndABeadKeepsToItsWire) {
  open_with(R"("bodies": [{"name": "A", "position": [-2, 2], "radius": 0.2}, {"name": "B", "position": [2, 2]}],
      "tracks": [{"y": "-1.03", "bodies": ["A"]}, {"y": "x", "kind": "wire", "bodies": ["B"]}])");
  drag(centre_of(0), pixel({-3, -1}));
  EXPECT_NEAR(start_of(0).position.y, -1.03 + 0.2, 1e-9);
  drag(centre_of(1), pixel({2, 0}));
  EXPECT_LT(norm(start_of(1).position - Vec2{1, 1}), 1e-6);
}

TEST_F(Gestures, MovingABodyMidRunStartsFromThereAndRewindTakesItBack) {
  open_ball();
  playback().seek(0.5);
  settle();
  drag(centre_of(0), pixel({2, 2}));
  EXPECT_EQ(document().start().time, 0.5);
  EXPECT_NEAR(start_of(0).velocity.y, -9.81 * 0.5, 1e-10);
  EXPECT_EQ(document().history().count(), 1U);
  tap_button("Rewind");
  settle();
  EXPECT_EQ(playback().time(), 0);
  EXPECT_EQ(start_of(0).position, (Vec2{0, 1}));
}

TEST_F(Gestures, ASecondFingerMidRunLeavesTheRunWhereItWas) {
  open_with(R"("gravity": 0, "bodies": [{"name": "A", "position": [-2, 0], "velocity": [1, 0]}])");
  seek(1.5);
  press(0, centre_of(0));
  slide(0, pixel({2, 2}));
  press(1, pixel({-2, -2}));
  lift(1);
  lift(0);
  settle();
  EXPECT_EQ(document().start().time, 0);
  EXPECT_EQ(playback().time(), 1.5);
  EXPECT_EQ(document().history().count(), 0U);
}

TEST_F(Gestures, DraggingTheArrowsTipScalesTheVelocity) {
  open_with(R"("gravity": 0, "bodies": [{"name": "A", "velocity": [2, 0]}])");
  const QPointF tip = view().current_scene().velocity_tip(0).value_or(QPointF());
  const QPointF rim = centre_of(0) + QPointF(view().current_scene().discs[0].radius, 0);
  drag(tip, (tip + rim) / 2);
  EXPECT_EQ(start_of(0).velocity, (Vec2{1, 0}));
}

TEST_F(Gestures, WithSnappingOffABodyGoesExactlyWhereTheFingerDoes) {
  open_with(R"("bodies": [{"name": "A"}])", R"("snap": false)");
  const QPointF from = centre_of(0).toPoint();
  drag(from, from + QPointF(137, 0));
  EXPECT_NEAR(start_of(0).position.x, 137 / view().camera().scale(), 1e-9);
}

TEST_F(Gestures, ABodyDroppedOnAFreeSpringCompressesItAndIsLaunched) {
  open_with(R"("gravity": 0, "bodies": [{"name": "A", "position": [2, 2]}],
      "forces": [{"type": "free_spring", "anchor": [-3, 0], "tip": [-1, 0], "stiffness": 16, "capture": 0.4}])");
  drag(centre_of(0), pixel({-1.5, 0.08}));
  EXPECT_EQ(start_of(0).position, (Vec2{-1.5, 0}));
  seek(1);
  EXPECT_NEAR(playback().snapshot().bodies[0].velocity.x, 0.5 * std::sqrt(16), 1e-8);
}

TEST_F(Gestures, MovingAPulleyGivesItsCableTheNewLengthAndADoubleTapRemovesBoth) {
  for (const std::string pulley : {R"("wheel")", "[0, 2]"}) {
    const std::string wheel =
        pulley[0] == '[' ? "" : R"(, {"name": "wheel", "position": [0, 2], "fixed": true, "pulley": true})";
    open_with(R"("bodies": [{"name": "A", "position": [-2, -1]}, {"name": "B", "position": [2, -1]})" + wheel +
              R"(], "constraints": [{"type": "cable", "length": "2√13", "through": ["A", )" + pulley + R"(, "B"]}])");
    drag(pixel({0, 2}), pixel({0, 0.5}));
    EXPECT_DOUBLE_EQ(document().start().links.at(0).rest_length, 5) << pulley;
    double_tap(pixel({0, 0.5}));
    EXPECT_TRUE(world().constraints.empty());
    EXPECT_EQ(world().bodies.size(), 2U);
  }
}

TEST_F(Gestures, TheCornersOfASelectedTrackCanBeDragged) {
  open_with(R"("tracks": [{"points": [[-2, 1], [2, -1]]}])");
  tap(pixel({0, 0}));
  drag(pixel({-2, 1}), pixel({-2, 2}));
  EXPECT_EQ(world().tracks.at(0).get(track_key::points), (Points{{-2.0, 2.0}, {2.0, -1.0}}));
}

TEST_F(Gestures, ALockedViewNeitherPansNorZooms) {
  open_with(R"("bodies": [])", R"("lock": true)");
  const Camera camera = view().camera();
  drag(pixel({0, 0}), pixel({2, 1}));
  press(0, {600, 400});
  press(1, {700, 400});
  slide(1, {850, 400});
  lift(0);
  lift(1);
  EXPECT_EQ(view().camera(), camera);
  EXPECT_TRUE(window.workspace().stage().toast().text().contains("locked"));
}

}  // namespace
}  // namespace fb
