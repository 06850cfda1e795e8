#include <QWheelEvent>

#include "app/input/gesture_recognizer.h"
#include "app/support/window_test.h"
#include "model/edits.h"

namespace fb {
namespace {

class Gestures : public WindowTest {
 protected:
  // `parts` goes inside the world's object.
  void open_with(const std::string& parts) {
    open(R"({"freebody": 1, "view": {"x": [-4, 4], "y": [-3, 3]}, )" + parts + "}");
  }
  void open_ball() { open_with(R"("bodies": [{"name": "A", "position": [0, 1]}])"); }
};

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
  EXPECT_FALSE(document().undo_stack().canUndo());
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
  EXPECT_EQ(document().undo_stack().count(), 0);
}

TEST_F(Gestures, UndoDuringADragEndsTheDrag) {
  open_with(R"("bodies": [])");
  tap_button("Body");
  tap(pixel({0, 0}));
  now += std::chrono::seconds(1);
  press(0, centre_of(0));
  slide(0, pixel({2, 1}));
  document().undo_stack().undo();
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
  tap(pixel({-3, 0}));
  press(0, pixel({-3, 0}));
  lift(0);
  EXPECT_TRUE(world().forces.empty());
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
  EXPECT_EQ(document().undo_stack().count(), 1);
  tap_button("Rewind");
  settle();
  EXPECT_EQ(playback().time(), 0);
  EXPECT_EQ(start_of(0).position, (Vec2{0, 1}));
}

}  // namespace
}  // namespace fb
