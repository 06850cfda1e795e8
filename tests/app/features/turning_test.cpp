// Bodies that turn, as a finger and the forms make and change them.
#include <numbers>

#include "app/support/panel_test.h"
#include "app/view/diagram.h"

namespace fb {
namespace {

constexpr const char* hinged_beam = R"("gravity": 10, "report": ["beam.foot.speed"],
    "bodies": [{"name": "beam", "shape": "beam", "length": 2, "position": [1, 0], "marks": {"foot": [-1, 0], "tip": [1, 0]}},
               {"name": "load", "position": [2, 0]}],
    "constraints": [{"type": "pin", "name": "hinge", "between": ["beam.foot", [0, 0]]},
                    {"type": "pin", "name": "hook", "between": ["beam.tip", "load"]}])";

class TurningBodies : public PanelTest {
 protected:
  QStringList arrows_on(std::size_t body) {
    QStringList labels;
    for (const Arrow& arrow : arrows_in(view().current_scene())) {
      if (arrow.body == body) labels.append(arrow.label);
    }
    labels.sort();
    return labels;
  }
};

TEST_F(TurningBodies, SwingAboutTheirHingeWhenGivenAnAngleOrASpin) {
  open_with(hinged_beam);
  tap_button("beam");
  type_into("Angle", "30");
  EXPECT_NEAR(start_of(0).position.y, 0.5, 1e-12);
  EXPECT_NEAR(start_of(1).position.x, std::numbers::sqrt3, 1e-12);
  type_into("Angular velocity", "-2");
  EXPECT_NEAR(start_of(0).spin, -2, 1e-12);
  EXPECT_NEAR(start_of(1).velocity.x, 2, 1e-12);
}

TEST_F(TurningBodies, CarryTheirPinsWhenDragged) {
  open_with(hinged_beam);
  drag(pixel({0.5, 0}), pixel({0.5, 2}));
  EXPECT_NEAR(start_of(0).position.y, 2, snap_reach());
  EXPECT_NEAR(norm(start_of(1).position - start_of(0).position - Vec2{1, 0}), 0, 1e-12);
  const Vec2 centre = start_of(0).position;
  settle();
  drag(centre_of(1), pixel(centre + Vec2{0.5, 0}));
  EXPECT_EQ(start_of(0).position, centre);
  EXPECT_NEAR(start_of(1).position.x, centre.x + 0.5, snap_reach());
}

TEST_F(TurningBodies, KeepTheSliderThatPlacesASeat) {
  open_with(
      R"("parameters": {"d": 1}, "bodies": [{"name": "P", "shape": "beam", "length": 6, "marks": {"seat": ["d", 0]}},
      {"name": "child", "position": ["d", 0]}], "constraints": [{"type": "pin", "between": ["P.seat", "child"]}])");
  drag(centre_of(1), pixel({2, 0}));
  EXPECT_NEAR(std::get<double>(world().parameters.at(0).value), 2, snap_reach());
  EXPECT_EQ(world().bodies[0].get(body_key::marks).at(0).offset.x, Scalar("d"));
}

TEST_F(TurningBodies, KeepWhatIsOnAMarkThatIsRenamedAndDropWhatIsOnOneThatIsRemoved) {
  open_with(hinged_beam);
  tap_button("beam");
  type_into("Name of Marks 1", "heel");
  EXPECT_EQ(world().constraints.at(0).get(key::between).front(), End("beam.heel"));
  EXPECT_EQ(world().settings.get(settings_key::report), Texts{"beam.heel.speed"});
  tap_button("Remove Marks 2");
  ASSERT_EQ(world().constraints.size(), 1U);
  EXPECT_EQ(world().constraints[0].name(), "hinge");
}

TEST_F(TurningBodies, StayOnTheFloorAsTheyTakeAShape) {
  open_with(R"("bodies": [{"name": "A"}], "tracks": [{"name": "floor", "y": "0"}])");
  tap_button("A");
  tap_button("Shape");
  tap_button("sphere");
  type_into("Radius", "0.4");
  EXPECT_NEAR(start_of(0).position.y, 0.4, 1e-12);
  EXPECT_NEAR(start_of(0).acceleration.y, 0, 1e-12);
}

TEST_F(TurningBodies, KeepTheirShapesWhenCollisionsAreTurnedOn) {
  open_with(R"("bodies": [{"shape": "box", "size": [1, 1]}, {"shape": "beam", "length": 1, "position": [2, 0]}])");
  const std::vector<Part> bodies = world().bodies;
  tap_button("World");
  tap_button("Collisions");
  EXPECT_TRUE(world().settings.get(settings_key::collisions));
  EXPECT_EQ(world().bodies, bodies);
}

// a = g (3 − 1) / (3 + 1 + 2/2) = 4, so the tensions are 3 (g − a) and g + a.
TEST_F(TurningBodies, ShowBothPullsOfARopeOnTheRim) {
  open_with(R"("gravity": 10, "bodies": [{"name": "P", "shape": "disc", "radius": 0.5, "mass": 2, "position": [0, 2]},
      {"name": "A", "mass": 3, "position": [-0.5, 0]}, {"name": "B", "position": [0.5, 0]}],
      "constraints": [{"type": "pin", "name": "axle", "between": ["P", [0, 2]]},
                      {"type": "cable", "through": ["A", {"rim": "P", "turn": "clockwise"}, "B"]}])");
  EXPECT_EQ(arrows_on(0), (QStringList{"T1 18.0 N", "T2 14.0 N", "axle 52.0 N", "weight 20.0 N"}));
  EXPECT_EQ(arrows_on(2), (QStringList{"T2 14.0 N", "weight 10.0 N"}));
}

TEST_F(TurningBodies, ShowOneNormalForceUnderAFlatFaceAndTwoInAGroove) {
  open_with(R"json("gravity": 10, "bodies": [{"shape": "box", "size": [1, 1], "position": [-2, 0.5]},
      {"shape": "disc", "radius": 0.4, "position": [2, -0.25]}],
      "tracks": [{"points": [[-4, 0], [1, 0], [2, -0.75], [3, 0]]}])json");
  EXPECT_EQ(arrows_on(0), (QStringList{"normal 10.0 N", "weight 10.0 N"}));
  EXPECT_EQ(arrows_on(1), (QStringList{"normal 6.25 N", "normal 6.25 N", "weight 10.0 N"}));
}

}  // namespace
}  // namespace fb
