// Placings, actions, readings and units, in the forms and under a finger.
#include <numbers>

#include "app/features/answer/answer_card.h"
#include "app/support/panel_test.h"
#include "io/world_file.h"

namespace fb {
namespace {

const std::string block_and_ramp = R"json("gravity": 10,
    "parameters": {"θ": {"value": "30°", "min": "5°", "max": "60°"}},
    "tracks": [{"name": "ramp", "points": [[-2, -2], ["5cos(θ) - 2", "5sin(θ) - 2"]]}],
    "bodies": [{"name": "A", "radius": 0.2, "position": )json";

const std::string hanging_bob = R"json("gravity": 10, "bodies": [{"name": "A", "position": [0, 1]}],
    "constraints": [{"type": "cable", "name": "string", "through": [[0, 2], "A"]}], "halts": [{"when": "t = 1.5"}])json";

class Intent : public PanelTest {
 protected:
  Vec2 from_the_foot() { return start_of(0).position - Vec2{-2, -2}; }
  double height_off(double slope) { return cross({std::cos(slope), std::sin(slope)}, from_the_foot()); }
  QString card_at_the_end() {
    play_to_stop();
    return shown<AnswerCard>("Answer").text();
  }
};

TEST_F(Intent, ADraggedBlockStaysOnItsSlopeWhenTheAngleChanges) {
  open_with(block_and_ramp + R"({"on": "ramp", "along": 1}}])");
  drag(centre_of(0), pixel(start_of(0).position + 2 * Vec2{std::numbers::sqrt3 / 2, 0.5}));
  type_into("θ", "45");
  EXPECT_NEAR(height_off(std::numbers::pi / 4), 0.2, 1e-12);
  EXPECT_NEAR(norm(from_the_foot()), 3, snap_reach());
}

TEST_F(Intent, TheFormPlacesABodyOnATrackAndFreesItWhereItIs) {
  open_with(block_and_ramp + "[-1, 1]}]");
  tap_button("A");
  tap_button("Placed");
  tap_button("on ramp");
  type_into("At y", "-1");
  EXPECT_NEAR(height_off(std::numbers::pi / 6), 0.2, 1e-12);
  EXPECT_NEAR(norm(from_the_foot()), std::hypot(2, 0.2), 1e-12);
  const Vec2 placed = start_of(0).position;
  tap_button("Placed");
  tap_button("by coordinates");
  type_into("θ", "10");
  EXPECT_NEAR(norm(start_of(0).position - placed), 0, 1e-12);
}

TEST_F(Intent, AFieldKeepsTheUnitThatWasTyped) {
  open_ball();
  tap_button("A");
  type_into("Speed at the start", "72 km/h");
  EXPECT_NEAR(norm(start_of(0).velocity), 20, 1e-12);
  EXPECT_NE(world_text(world()).find("72 km/h"), std::string::npos);
  type_into("Mass", "3 km");
  EXPECT_TRUE(says("length"));
  EXPECT_FALSE(world().bodies[0].has(body_key::mass));
}

TEST_F(Intent, AnActionMadeInItsFormCutsAStringAndRewindingMendsIt) {
  open_with(hanging_bob + R"json(, "report": ["lowest(A.y) in cm"])json");
  tap_button("Add an action");
  tap_button("Cut string");
  EXPECT_TRUE(card_at_the_end().contains(QStringLiteral("−25.000000 cm")));
  seek(0.5);
  EXPECT_NEAR(centre_of(0).y(), pixel({0, 1}).y(), 1e-6);
}

TEST_F(Intent, TheCardSaysWhyAReadingHasNoValue) {
  open_with(hanging_bob + R"json(, "actions": [{"name": "snap", "when": "t = 9"}],
                                                "report": ["at(snap, A.y)"])json");
  EXPECT_TRUE(card_at_the_end().contains("no value"));
  EXPECT_TRUE(says("snap"));
}

}  // namespace
}  // namespace fb
