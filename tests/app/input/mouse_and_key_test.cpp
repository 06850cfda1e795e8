#include "app/features/inspector/inspector.h"
#include "app/support/canvas_test.h"

namespace fb {
namespace {

using WithoutTouch = CanvasTest;

TEST_F(WithoutTouch, ShiftClickOffersToJoinTwoBodies) {
  open_pair();
  click(Qt::LeftButton, centre_of(0));
  click(Qt::LeftButton, centre_of(1), Qt::ShiftModifier);
  choose("Join with a spring");
  EXPECT_EQ(ends_of(world().forces.at(0)), (Ends{"A", "B"}));
}

TEST_F(WithoutTouch, ARightClickOrADoubleClickOnTheBackgroundOffersParts) {
  open_with(R"("bodies": [])");
  click(Qt::RightButton, pixel({1, -2}));
  choose("Add a curve");
  click(Qt::LeftButton, pixel({1, -2}) - QPointF(0, 30));
  wait_a_second();
  click(Qt::LeftButton, pixel({1, 1}));
  click(Qt::LeftButton, pixel({1, 1}));
  choose("Add a body");
  settle();
  // Dropped from above the lowest point of the curve, it comes to rest there.
  seek(2);
  EXPECT_LT(norm(playback().snapshot().bodies.at(0).position - Vec2{1, -2}), 1e-9);
}

TEST_F(WithoutTouch, KeysSelectMoveThrowAndInspectABody) {
  window.resize(600, 800);
  open_pair();
  type_key(Qt::Key_N);
  type_key(Qt::Key_N);
  EXPECT_EQ(document().selection(), (PartRef{Section::Bodies, 1}));
  type_key(Qt::Key_Up);
  EXPECT_EQ(start_of(1).position.x, 2);
  EXPECT_GT(start_of(1).position.y, 0);
  type_key(Qt::Key_Left, Qt::ShiftModifier);
  const double first = start_of(1).velocity.x;
  EXPECT_LT(first, 0);
  type_key(Qt::Key_Left, Qt::ShiftModifier);
  EXPECT_LT(start_of(1).velocity.x, first);
  EXPECT_EQ(start_of(1).velocity.y, 0);
  EXPECT_EQ(document().history().count(), 3U);
  type_key(Qt::Key_Return);
  EXPECT_TRUE(window.findChild<Inspector*>()->isVisible());
}

TEST_F(WithoutTouch, AHeldArrowIsOneUndoStepAndMovesAnAnchorToo) {
  open_with(R"("bodies": [{"name": "A"}], "forces": [{"type": "spring", "between": [[0, 2], "A"], "stiffness": 9}])");
  type_key(Qt::Key_N, Qt::ShiftModifier);
  for (int repeat = 0; repeat < 3; ++repeat) QTest::keyPress(window.windowHandle(), Qt::Key_Up);
  QTest::keyRelease(window.windowHandle(), Qt::Key_Up);
  EXPECT_GT(document().start().links.at(0).rest_length, 2);
  EXPECT_EQ(document().start().links.at(0).tension, 0);
  EXPECT_EQ(document().history().count(), 1U);
}

TEST_F(WithoutTouch, WithNothingSelectedArrowsPan) {
  open_ball();
  const QPointF before = centre_of(0);
  type_key(Qt::Key_Right);
  EXPECT_LT(centre_of(0).x(), before.x());
  EXPECT_FALSE(document().is_modified());
}

TEST_F(WithoutTouch, KeysAloneBuildTwoJoinedBodies) {
  open_with(R"("bodies": [])");
  for (int body = 0; body < 2; ++body) {
    type_key(Qt::Key_A);
    choose("Add a body");
  }
  type_key(Qt::Key_M);
  choose("Join to A…");
  choose("Join with a rod");
  EXPECT_EQ(ends_of(world().constraints.at(0)), (Ends{"B", "A"}));
}

}  // namespace
}  // namespace fb
