#include "app/features/inspector/inspector.h"
#include "app/input/gesture_recognizer.h"
#include "app/support/canvas_test.h"

namespace fb {
namespace {

class ConfusableGestures : public CanvasTest {
 protected:
  bool inspector_is_shown() { return window.findChild<Inspector*>()->isVisible(); }
  bool is_centred(std::size_t body) { return length_of(centre_of(body) - view().camera().viewport().center()) < 0.01; }
};

TEST_F(ConfusableGestures, InPortraitATapSelectsAndOnlyADoubleTapOpensTheSheet) {
  window.resize(600, 800);
  open_ball();
  tap_button("Graphs");
  const Camera camera = view().camera();
  tap(centre_of(0));
  EXPECT_EQ(document().selection(), (PartRef{Section::Bodies, 0}));
  tap(centre_of(0));
  EXPECT_FALSE(inspector_is_shown());
  double_tap(centre_of(0));
  EXPECT_TRUE(inspector_is_shown());
  EXPECT_EQ(view().camera(), camera);
  EXPECT_FALSE(document().is_modified());
}

TEST_F(ConfusableGestures, ALongPressIsNeitherHalfOfADoubleTap) {
  open_ball();
  const QPointF empty = pixel({2, -1});
  const auto long_press = [&] {
    press(0, empty);
    now += GestureRecognizer::hold_time;
    lift(0);
  };
  long_press();
  press(0, empty);
  lift(0);
  EXPECT_FALSE(menu_is_open());
  long_press();
  EXPECT_FALSE(menu_is_open());
  double_tap(empty);
  choose("Add a body");
  EXPECT_EQ(start_of(1).position, (Vec2{2, -1}));
}

TEST_F(ConfusableGestures, TwoQuickTapsOnDifferentBodiesAreTwoTaps) {
  window.resize(600, 800);
  open_pair();
  tap_button("Graphs");
  tap(centre_of(0));
  press(0, centre_of(1));
  lift(0);
  EXPECT_EQ(document().selection(), (PartRef{Section::Bodies, 1}));
  EXPECT_FALSE(inspector_is_shown() || menu_is_open());
}

TEST_F(ConfusableGestures, AShakyTapMovesNothing) {
  open_ball();
  press(0, centre_of(0));
  slide(0, centre_of(0) + QPointF(6, 5));
  lift(0);
  EXPECT_TRUE(document().selection());
  EXPECT_FALSE(document().is_modified());
}

TEST_F(ConfusableGestures, APinchThatStartsOnTwoBodiesOnlyZooms) {
  open_pair();
  const double scale = view().camera().scale();
  const QPointF apart = centre_of(1) - centre_of(0);
  press(0, centre_of(0));
  press(1, centre_of(1));
  slide(1, centre_of(1) - apart / 2);
  lift(1);
  lift(0);
  EXPECT_NEAR(view().camera().scale() / scale, 0.5, 0.01);
  EXPECT_FALSE(menu_is_open() || document().is_modified());
}

TEST_F(ConfusableGestures, TwoFingersJoinOnlyIfBothAreOnBodies) {
  open_pair();
  const Camera camera = view().camera();
  tap_with_two_fingers(centre_of(0), pixel({0, 2}));
  EXPECT_FALSE(menu_is_open());
  EXPECT_EQ(view().camera(), camera);
  wait_a_second();
  tap_with_two_fingers(centre_of(0), centre_of(1));
  choose("Inverse-square force");
  EXPECT_GT(start_of(0).acceleration.x, 0);
  EXPECT_EQ(start_of(1).acceleration, -start_of(0).acceleration);
  wait_a_second();
  tap_with_two_fingers(centre_of(0), centre_of(1));
  choose("Custom force");
  EXPECT_EQ(world().forces.at(1).kind().key, "central");
}

TEST_F(ConfusableGestures, OnlyATwoFingerDoubleTapCentresOnTheNearestBodyAndThenTheNext) {
  open_pair();
  const double scale = view().camera().scale();
  const auto tap_times = [&](int times) {
    wait_a_second();
    for (int count = 0; count < times; ++count) tap_with_two_fingers({500, 110}, {580, 110});
  };
  tap_times(1);
  tap_times(1);
  EXPECT_FALSE(is_centred(0) || is_centred(1));
  tap_times(2);
  EXPECT_TRUE(is_centred(0));
  tap_times(2);
  EXPECT_TRUE(is_centred(1));
  type_key(Qt::Key_F);
  EXPECT_TRUE(is_centred(0));
  tap_button("Centre on a body");
  EXPECT_TRUE(is_centred(1));
  EXPECT_EQ(view().camera().scale(), scale);
}

TEST_F(ConfusableGestures, ASecondFingerCancelsAToolsDrag) {
  open_ball();
  tap_button("Rod");
  wait_a_second();
  press(0, pixel({-2, 2}));
  slide(0, centre_of(0));
  press(1, pixel({2, -2}));
  lift(0);
  lift(1);
  EXPECT_EQ(document().history().count(), 0U);
  EXPECT_TRUE(world().constraints.empty());
}

}  // namespace
}  // namespace fb
