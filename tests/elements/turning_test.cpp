// Joints, ropes on rims, driven lengths and paths, and what they refuse.
#include "engine/core/system.h"
#include "engine/support/shapes.h"
#include "engine/support/sketch.h"
#include "model/edits.h"

namespace fb {
namespace {

TEST(Pins, OffTheCentreKeepTheEnergy) {
  Trial run = scene_of({with(box_at("A", {0.3, 0.1}, {1, 0.4}), {{"marks", {{"hole", {-0.3, -0.1}}}}})}, {},
                       R"("constraints": [{"type": "pin", "between": ["A.hole", [0, 0]]}])");
  EXPECT_CLOSE(run.until(100)("world.energy"), 0.1 * g);
  EXPECT_CLOSE(run("hypot(A.hole.x, A.hole.y)"), 0);
}

// A spring at the end of a pinned beam: I α = −k L² θ for small θ.
TEST(Marks, TakeSprings) {
  Trial run = scene_of({with(beam_at("A", {}, 2), {{"marks", {{"tip", {1, 0}}}}, {"omega", 1e-5}})}, {},
                       R"("gravity": 0, "halts": [{"when": "A.omega = 0"}],
      "constraints": [{"type": "pin", "between": ["A", [0, 0]]}], "forces": [{"type": "spring", "between": ["A.tip", [1, 1]], "stiffness": 3}])");
  EXPECT_NEAR(run.to_halt()("t"), pi / 6, 1e-8);
}

TEST(Welds, CarryAPointMass) {
  Trial run = scene_of(
      {disc_at("A", {}, 1), with(point_at("B", {2, 0}), {{"mass", 3}})}, {},
      R"("constraints": [{"type": "pin", "between": ["A", [0, 0]]}, {"type": "weld", "between": ["A", "B"]}])");
  EXPECT_CLOSE(run("A.alpha"), -6 * g / 12.5);
}

// It winds on at a steady speed: ℓ² = ℓ₀² − 2 r v t.
TEST(Rims, WindUpATetherOverManyTurns) {
  Trial run = scene_of({with(disc_at("P", {}, 0.05), {{"fixed", true}}), point_at("A", {2, 0.05}, {0, -1})}, {},
                       R"("gravity": 0,
      "constraints": [{"type": "cable", "name": "rope", "through": [{"rim": "P", "turn": "clockwise"}, "A"]}])");
  EXPECT_CLOSE(run.until(30)("rope.length"), 1);
  EXPECT_TRUE(mentions(run.to_failure(50).message, {"A", "rope"}));
  EXPECT_NEAR(run("t"), 40, 1e-6);
}

TEST(Rims, OfAMovablePulleyAddItsInertia) {
  Trial run = scene_of(
      {with(disc_at("P", {}, 0.1), {{"mass", 2}}), with(point_at("W", {1, 0}), {{"mass", 3}})}, {},
      R"("constraints": [{"type": "cable", "through": [[-0.1, 2], {"rim": "P", "turn": "anticlockwise"}, [0.1, 2], [1, 2], "W"]}])");
  EXPECT_CLOSE(run.until(0.3)("P.ay"), 4 * g / 15);
}

TEST(Lengths, MayFollowAFormula) {
  Trial run = scene_of(
      {point_at("A", {0, -2})}, {},
      R"("constraints": [{"type": "cable", "name": "winch", "through": [[0, 0], "A"], "length": "2 - t^2/2"}])");
  EXPECT_CLOSE(run.until(1)("A.y"), -1.5);
  EXPECT_CLOSE(run("winch.tension"), g + 1);
}

TEST(Paths, MayGiveVelocitiesOrAccelerations) {
  Trial run = scene_of({with(point_at("A", {1, 2}), {{"path", {{"vx", "2t"}, {"vy", "t < 1 ? 1 : 0"}}}}),
                        with(point_at("B", {}, {1, 0}), {{"path", {{"ax", "cos(t)"}}}})},
                       {});
  EXPECT_CLOSE(run.until(2)("A.x"), 5);
  EXPECT_CLOSE(run("A.y"), 3);
  EXPECT_CLOSE(run("B.x"), 3 - std::cos(2));
}

nlohmann::json rocket_on(const std::string& body, const std::string& angle) {
  return {{"type", "rocket"}, {"name", "jet"}, {"body", body},  {"rate", 2},
          {"exhaust", 30},    {"fuel", 6},     {"angle", angle}};
}

// Tsiolkovsky's equation, less g t. It is lit late, on a clock that does not start at 0.
TEST(Rockets, GainExhaustSpeedTimesTheLogOfTheMassRatio) {
  Trial run = scene_of({with(point_at("R", {}), {{"mass", 10}})}, {},
                       R"("time": 5, "forces": [)" + with(rocket_on("R", "90°"), {{"from", 6}}).dump() + "]");
  EXPECT_CLOSE(run.until(7)("R.gravity.y"), -8 * g);
  EXPECT_CLOSE(run("R.net.y"), 60 - 8 * g);
  EXPECT_CLOSE(run.until(11)("R.vy"), 30 * std::log(10 / 4.0) - 6 * g);
  EXPECT_CLOSE(run("R.px"), 0);
  EXPECT_CLOSE(run("R.mass"), 4);
  EXPECT_EQ(run("R.jet"), 0);
}

TEST(Rockets, LiftOffWhenTheyAreLightEnough) {
  Trial run = scene_of({with(point_at("R", {}), {{"mass", 10}})}, {floor_of(0)},
                       R"("halts": [{"on": "leave"}], "forces": [)" + rocket_on("R", "90°").dump() + "]");
  EXPECT_CLOSE(run.until(1)("R.normal"), 8 * g - 60);
  EXPECT_CLOSE(run.to_halt()("t"), (10 - 60 / g) / 2);
}

TEST(Rockets, TowAndStrikeWithTheMassThatIsLeft) {
  const std::string forces = R"("gravity": 0, "forces": [)" + rocket_on("R", "0").dump() + "], ";
  Trial towing = scene_of({with(point_at("R", {}), {{"mass", 10}}), with(point_at("B", {-1, 0}), {{"mass", 5}})}, {},
                          forces + R"("constraints": [{"type": "rod", "name": "bar", "between": ["R", "B"]}])");
  EXPECT_CLOSE(towing.until(2)("bar.tension"), 5 * 60 / 11.0);
  EXPECT_CLOSE(towing.until(4)("B.vx"), 30 * std::log(15 / 9.0));
  Trial striking = scene_of({with(point_at("R", {}), {{"mass", 10}}), with(disc_at("B", {100, 0}, 1), {{"mass", 4}})},
                            {}, forces + R"("collisions": {})");
  EXPECT_CLOSE(striking.until(20)("B.vx"), 30 * std::log(10 / 4.0));
}

TEST(OwnNames, HideTheNewOnes) {
  Trial run = scene_of(
      {with(disc_at("A", {}, 1), {{"omega", 7}})}, {},
      R"("parameters": {"omega": 3}, "forces": [{"type": "custom", "name": "alpha", "body": "A", "x": "omega"}])");
  EXPECT_CLOSE(run("A.alpha"), 3);
}

std::string refusal_of(const std::string& members) {
  try {
    world_of(members);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(BadShapes, AreRefusedByName) {
  const auto body = [](const std::string& keys) { return R"("bodies": [{"name": "K", )" + keys + "}]"; };
  const std::string wheel = body(R"("shape": "disc", "radius": 1)");
  const std::vector<std::pair<std::string, std::string>> cases{
      {body(R"("shape": "polygon", "points": [[0, 0], [1, 1], [1, 0], [0, 1]])"), "crosses itself"},
      {body(R"("shape": "polygon", "points": [[0, 0], [1, 1], [2, 2]])"), "no area"},
      {body(R"("inertia": 0)"), "inertia"},
      {body(R"("shape": "disc")"), "radius"},
      {body(R"("shape": "box")"), "size"},
      {body(R"("size": [1, 1])"), "box"},
      {body(R"("omega": 2)"), "cannot turn"},
      {body(R"("marks": {"speed": [1, 0]})"), "speed"},
      {body(R"("mass": 1)") + R"(, "forces": [{"type": "torque", "body": "K", "torque": "1"}])", "cannot turn"},
      {wheel + R"(, "forces": [)" + rocket_on("K", "0").dump() + "]", "fuel"},
      {wheel + R"(, "forces": [{"type": "custom", "body": "K.tip"}])", "no mark"},
      {wheel + R"(, "constraints": [{"type": "pin", "name": "K2", "between": ["K", [0, 1]]}])", "apart"},
      {wheel + R"(, "constraints": [{"type": "cable", "through": [[0.5, 0], {"rim": "K", "turn": "clockwise"}]}])",
       "cannot reach"}};
  for (const auto& [members, cause] : cases) EXPECT_TRUE(mentions(refusal_of(members), {"K", cause}));
}

TEST(Edits, FollowMarksRimsCarriersAndPairs) {
  World world = load_world("tests/io/fixtures/version-2.freebody");
  for (std::size_t body = 0; body < world.bodies.size(); ++body)
    rename_part(world, body_ref(body), "new" + world.bodies[body].name());
  EXPECT_NO_THROW(compile(world));
  while (!world.bodies.empty()) {
    remove_part(world, body_ref(0));
    EXPECT_NO_THROW(compile(world));
  }
  EXPECT_EQ(world.tracks.size(), 4U);
  EXPECT_EQ(world.annotations.size(), 1U);
}

// With r = 1 − t/10 and r² ω = 2, the angle is 20 (1/r − 1).
TEST(LinkAngles, CountWholeTurns) {
  Trial run(R"("gravity": 0, "bodies": [{"name": "A", "position": [1, 0], "velocity": [-0.1, 2]}],
      "constraints": [{"type": "cable", "name": "C", "through": [[0, 0], "A"], "length": "1 - 0.1 t"}],
      "halts": [{"when": "C.angle = 20"}])");
  EXPECT_CLOSE(run.to_halt()("t"), 5);
  EXPECT_CLOSE(run("C.omega"), 8);
}

TEST(LinkAngles, PassANearMissOnItsOwnSide) {
  for (const double side : {-1.0, 1.0}) {
    Trial run = scene_of(
        {point_at("A", {-1, 1e-6 * side}, {1, 0})}, {},
        R"("gravity": 0, "constraints": [{"type": "cable", "name": "C", "through": ["A", [0, 0]], "length": 9}])");
    EXPECT_CLOSE(run.until(2)("C.angle"), -side * (pi - 1e-6));
  }
}

TEST(LinkAngles, FollowMarks) {
  Trial run(R"json("bodies": [{"name": "W", "inertia": 1, "path": {"angle": "-40 t"}, "marks": {"rim": [1, 0]}}],
      "forces": [{"type": "spring", "name": "S", "between": [[0, 0], "W.rim"], "stiffness": 1}])json");
  EXPECT_CLOSE(run.until(50)("S.angle"), -2000);
  EXPECT_CLOSE(run("S.omega"), -40);
}

}  // namespace
}  // namespace fb
