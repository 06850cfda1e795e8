// Worlds that are valid, but can hardly have been meant, and their twins that are.
#include "engine/core/system.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

std::string warnings_of(const std::string& members) {
  const Simulation simulation(compile(world_of(members)));
  std::string all;
  for (const std::string& warning : simulation.warnings()) all += warning + "\n";
  return all;
}

void expect_warning(const std::string& members, const Texts& words) {
  const std::string said = warnings_of(members);
  for (const std::string& word : words) EXPECT_NE(said.find(word), std::string::npos) << members << "\n" << said;
}

void expect_no_warning(const std::string& members) { EXPECT_EQ(warnings_of(members), "") << members; }

std::string thrown_at(const std::string& speed, const std::string& parameters = "") {
  return R"("parameters": {)" + parameters + R"(}, "bodies": [{"name": "A", "velocity": [")" + speed + R"(", 0]}])";
}

std::string labelled(const std::string& formula, const std::string& value, const std::string& unit) {
  return thrown_at(formula, R"("p": {"value": ")" + value + R"(", "unit": ")" + unit + "\"}");
}

// A has a mass of 3, and starts at x = 1 with a speed of 2.
std::string with_force(const std::string& force, const std::string& parameters = "") {
  return R"("parameters": {)" + parameters +
         R"(}, "bodies": [{"name": "A", "mass": 3, "position": [1, 0], "velocity": [0, 2]}], "forces": [{"name": "F", )" +
         force + "}]";
}

std::string with_push(const std::string& formula, const std::string& parameters = "") {
  return with_force(R"("type": "custom", "body": "A", "x": ")" + formula + "\"", parameters);
}

TEST(Slips, DegreesTakenForRadians) {
  expect_warning(with_force(R"("type": "custom", "body": "A", "magnitude": 1, "angle": 70)"), {"F", "70°"});
  expect_warning(thrown_at("10 cos(30)"), {"body A", "30°"});
  expect_warning(thrown_at("sin(2 a)", R"("a": 36.87)"), {"a = 36.87", "36.87°"});
  expect_warning(thrown_at("sin(b)", R"("a": "20°", "b": "90 - a")"), {"parameter b", "90°"});
  expect_warning(with_push("sin(3t + 90)"), {"F", "90°"});
  expect_warning(thrown_at("1") + R"(, "halts": [{"when": "A.heading = -45"}])", {"halt", "45°"});
  expect_warning(R"x("tracks": [{"name": "loop", "x": "cos(u)", "y": "sin(u)", "range": [0, 360]}])x",
                 {"loop", "360°"});
}

TEST(Slips, AnglesThatAreMeant) {
  for (const std::string speed : {"cos(30°)", "cos(30 deg)", "cos(30 pi/180)", "cos(720°)", "cos(7.854)", "cos(3)"}) {
    expect_no_warning(thrown_at(speed));
  }
  for (const std::string push : {"sin(30 t)", "sin(t - 10)", "cos(20 x - 10 t)", "atan(x) + 10"}) {
    expect_no_warning(with_push(push));
  }
  expect_no_warning(with_push("sin(t + a)", R"("a": 8.314159123)"));
}

TEST(Slips, AUnitThatConvertsNothing) {
  expect_warning(labelled("p", "90", "km/h"), {"km/h", "p is 90 m/s", "write 25 "});
  expect_warning(labelled("p cos(16°)", "90", "km/h"), {"km/h"});
  expect_warning(labelled("3.6 p", "90", "km/h"), {"km/h"});
  expect_warning(labelled("p", "90", "km/h") + R"(, "report": ["p/3.6"])", {"km/h"});
  expect_warning(labelled("sqrt(2 g p)", "100", "cm"), {"write 1 "});
  expect_warning(labelled("1/p", "2", "min"), {"write 120 "});
  expect_warning(labelled("p", "3", "µC"), {"write 3e-6 "});
  expect_warning(labelled("cos(p)", "5", "deg"), {"5°"});
  expect_warning(labelled("p", "30", "km/s") + R"(, "units": "astronomical")", {"30 AU/yr"});
}

TEST(Slips, AUnitThatIsTheWorldsOrIsConverted) {
  for (const std::string unit : {"m/s", "N·s/m", "Hz", "rad/s", "C", "times"})
    expect_no_warning(labelled("p", "3", unit));
  expect_no_warning(labelled("p/3.6", "90", "km/h"));
  expect_no_warning(labelled("sqrt(2 g p/100)", "50", "cm"));
  expect_no_warning(labelled("2 pi p/60", "33", "rpm"));
  expect_no_warning(labelled("1/(24*60*60 p)", "3", "days"));
  expect_no_warning(labelled("cos(p deg)", "30", "deg"));
  expect_no_warning(labelled("cos(p)", "30°", "°"));
}

TEST(Slips, AHiddenParameter) {
  expect_warning(with_push("2 v", R"("v": 5)"), {"F", "the speed of A", "v = 5", "rename"});
  expect_warning(with_push("m g", R"("m": 5)"), {"the mass of A"});
  expect_warning(with_force(R"("type": "central", "between": ["A", [0, 0]], "magnitude": "-r")", R"("r": 5)"),
                 {"F", "r = 5"});
  expect_warning(with_push("e^(-t)", R"("e": 0.8)"), {"exp("});
  expect_no_warning(with_push("m v", R"("m": 3, "v": 2)"));
  expect_no_warning(with_push("-vx", R"("v": 5)"));
}

TEST(Slips, DragWithNoRadius) {
  expect_warning(with_force(R"("type": "drag", "body": "A", "cd": 0.47, "linear": 1)"), {"F", "Give A a radius"});
  expect_no_warning(with_force(R"("type": "drag", "body": "A", "quadratic": 1)"));
  expect_no_warning(with_force(R"("type": "drag", "body": "A", "cd": 0.47, "enabled": false)"));
  expect_no_warning(R"("bodies": [{"name": "A", "radius": 0.1}], "forces": [{"type": "drag", "body": "A", "cd": 1}])");
}

TEST(Slips, AUnitInASumOrAConditionThatIsTakenAsAProduct) {
  expect_warning(R"("bodies": [{"mass": "200 g + 50 g"}])", {"200 [g]", "50 [g]"});
  expect_warning(R"("parameters": {"M": "200 [g] + 50 g"}, "bodies": [{"mass": "M"}])", {"50 [g]"});
  expect_warning(R"("parameters": {"M": "200 g"}, "bodies": [{"inertia": "M 0.1^2/2"}])", {"200 [g]"});
  expect_warning(R"("parameters": {"m": 2, "L": 1}, "bodies": [{"mass": "m", "position": ["L + 0.5 m", 0]}])",
                 {"0.5 [m]"});
  expect_warning(R"("parameters": {"s": 3}, "halts": [{"when": "t = 2 s"}])", {"2 [s]"});
  expect_warning(R"j("parameters": {"s": 3}, "report": ["at(1 s, t)"])j", {"1 [s]"});
  expect_no_warning(R"("parameters": {"m": 2}, "bodies": [{"mass": "m"}, {"mass": "1 + 2 m"}])");
  expect_no_warning(with_push("5 + 10 t - 2 g"));
  expect_no_warning(with_push("3 a", R"("a": "0.5 g")"));
}

TEST(Slips, GeesWhereThereIsNoGravity) {
  expect_warning(R"("gravity": 0, )" + with_push("-0.5 m g"), {"F", "9.81"});
  expect_no_warning(R"("gravity": 0, "bodies": [{"mass": "145 g"}])");
  expect_no_warning(R"("gravity": "w", )" + with_push("-0.5 m g", R"("w": 0)"));
}

TEST(Slips, AnAngleThatDoesNotAim) {
  expect_warning(R"("bodies": [{"velocity": [10, "30°"]}])", {"speed"});
  expect_warning(R"("bodies": [{"velocity": [10, 0], "angle": "30°"}])", {"speed"});
  expect_no_warning(R"j("bodies": [{"velocity": ["10 cos(30°)", "10 sin(30°)"]}])j");
}

TEST(Slips, AnUnwrappedAngleInDegrees) {
  expect_warning(R"("bodies": [{"inertia": 1}], "halts": [{"when": "A.angle = 90"}])", {"90°"});
  expect_no_warning(R"("bodies": [{"inertia": 1}], "halts": [{"when": "A.angle = 20"}])");
}

TEST(Slips, ABodyPlacedUnderItsRamp) {
  const std::string ball =
      R"("bodies": [{"radius": 0.1, "position": {"on": "T", "along": 2}}], "tracks": [{"name": "T", )";
  expect_warning(ball + R"("points": [[4, 3], [0, 0]]}])", {"flip"});
  expect_no_warning(ball + R"("points": [[4, 3], [0, 0]], "flip": true}])");
}

TEST(Slips, TheRestitutionOfBodiesMeantForAFloor) {
  expect_warning(R"("bodies": [{"position": [0, 1]}], "tracks": [{"y": 0}], "collisions": {"restitution": 0.8})",
                 {"track"});
}

}  // namespace
}  // namespace fb
