#include <QClipboard>

#include "app/style/theme.h"
#include "app/style/toast.h"
#include "app/support/canvas_test.h"
#include "app/window/stage.h"
#include "app/window/workspace.h"
#include "io/world_file.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr const char* damped_pendulum = R"json("parameters": {"L": "2 h", "h": 1, "unused": 5},
    "bodies": [{"name": "bob", "position": ["L sin(30°)", "2 - L cos(30°)"]}, {"name": "other", "position": [-3, -2]}],
    "forces": [{"type": "drag", "body": "bob", "linear": 0.5},
               {"type": "spring", "between": ["bob", "other"], "stiffness": 0}],
    "constraints": [{"type": "rod", "name": "arm", "between": [[0, 2], "bob"], "length": "L"}])json";

using Editing = CanvasTest;

TEST_F(Editing, ADuplicateStandsClearWithItsOwnRodAndSwingsAlike) {
  open_with(damped_pendulum);
  tap(centre_of(0));
  tap_button("More for the selection");
  choose("Duplicate");
  settle();
  EXPECT_EQ(document().selection(), (PartRef{Section::Bodies, 2}));
  EXPECT_EQ(world().bodies.at(2).name(), "bob2");
  EXPECT_GT(length_of(centre_of(2) - centre_of(0)), touch_target);
  EXPECT_NE(body_color(world(), 2), body_color(world(), 0));
  EXPECT_EQ(world().forces.size(), 3U);
  seek(1.5);
  EXPECT_LT(norm(playback().snapshot().bodies[2].velocity - playback().snapshot().bodies[0].velocity), 1e-9);
  EXPECT_EQ(document().history().count(), 1U);
}

TEST_F(Editing, PastingIntoAnotherWorldBringsTheParametersThatAreUsed) {
  open_with(damped_pendulum);
  tap(centre_of(0));
  const Part bob = world().bodies[0];
  type_key(Qt::Key_C, Qt::ControlModifier);
  open_with(R"("bodies": [])");
  type_key(Qt::Key_V, Qt::ControlModifier);
  ASSERT_EQ(world().bodies.size(), 1U);
  EXPECT_EQ(world().bodies[0].get(body_key::position), bob.get(body_key::position));
  EXPECT_EQ(world().parameters.size(), 2U);
  EXPECT_NEAR(norm(start_of(0).acceleration), 9.81 / 2, 1e-9);
}

TEST_F(Editing, CutAndPasteAtATapMovesABody) {
  open_ball();
  tap(centre_of(0));
  type_key(Qt::Key_X, Qt::ControlModifier);
  EXPECT_TRUE(world().bodies.empty());
  double_tap(pixel({2, -1}));
  choose("Paste");
  EXPECT_EQ(start_of(0).position, (Vec2{2, -1}));
}

TEST_F(Editing, PastingOtherTextSaysSoAndChangesNothing) {
  open_ball();
  QGuiApplication::clipboard()->setText("t\tx\n0\t1");
  type_key(Qt::Key_V, Qt::ControlModifier);
  EXPECT_TRUE(window.workspace().stage().toast().text().startsWith("The clipboard holds no part"));
  EXPECT_FALSE(document().is_modified());
}

TEST_F(Editing, NewBodiesGetFreeColoursAndSpotsAndKeepThemWhenOneGoes) {
  open_with(R"("bodies": [])");
  const auto add_body = [&] {
    tap_button("Add a part");
    choose("Add a body");
  };
  for (int count = 0; count < 3; ++count) add_body();
  const QColor last = body_color(world(), 2);
  tap(centre_of(0));
  tap_button("Remove the selection");
  add_body();
  EXPECT_EQ(body_color(world(), 1), last);
  for (std::size_t body = 0; body < 3; ++body) {
    const std::size_t next = (body + 1) % 3;
    EXPECT_NE(body_color(world(), body), body_color(world(), next));
    EXPECT_GT(length_of(centre_of(body) - centre_of(next)), touch_target);
    EXPECT_TRUE(view().camera().viewport().contains(centre_of(body)));
  }
}

TEST_F(Editing, TyingABodyToAPrescribedOneGivesItThatVelocity) {
  open_with(R"("bodies": [{"name": "train", "path": {"x": "3t", "y": "2"}}, {"name": "bob"}])");
  draw_through("Rod", {{0, 2}, {0, 0}});
  EXPECT_EQ(start_of(1).velocity, (Vec2{3, 0}));
}

TEST_F(Editing, DraggingMovesTheParametersThatOnlyThatBodyUses) {
  open_with(R"json("parameters": {"v0": 4, "θ": "50°", "h": 2, "d": 1}, "report": ["θ"], "tracks": [{"y": "d - 4"}],
      "bodies": [{"name": "A", "position": [0, "h"], "velocity": ["v0 cos(θ)", "v0 sin(θ)"]},
                 {"name": "B", "position": ["-3 d", 0]}])json");
  const auto value_of = [&](const std::string& name) { return ParameterValues(world()).find(name).value_or(NAN); };
  drag(centre_of(0), pixel({1, -1}));
  EXPECT_EQ(start_of(0).position, (Vec2{1, -1}));
  EXPECT_EQ(value_of("h"), -1);
  mouse_drag(Qt::RightButton, centre_of(0), centre_of(0) + QPointF(0, -120));
  EXPECT_NEAR(value_of("θ"), M_PI / 2, 1e-12);
  EXPECT_NEAR(start_of(0).velocity.y, value_of("v0"), 1e-12);
  drag(centre_of(1), pixel({-2, 0}));
  EXPECT_EQ(value_of("d"), 1);
  EXPECT_EQ(document().history().count(), 3U);
}

TEST_F(Editing, AParameterThatCannotFollowADragGoes) {
  open_with(R"("parameters": {"s": 1}, "bodies": [{"name": "A", "position": ["s", "s"]}])");
  drag(centre_of(0), pixel({2, -1}));
  EXPECT_EQ(start_of(0).position, (Vec2{2, -1}));
  EXPECT_TRUE(world().parameters.empty());
}

}  // namespace
}  // namespace fb
