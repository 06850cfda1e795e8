#include "engine/support/trial.h"

namespace fb {
namespace {

std::string body_with(const std::string& members) { return R"("bodies": [{"name": "A", )" + members + "}]"; }

std::string pushed_by(const std::string& force) {
  return body_with(R"("mass": 2)") + R"(, "forces": [{"type": "custom", "name": "F", "body": "A", "x": ")" + force +
         R"("}])";
}

TEST(Units, HaveTheirDefinedSizes) {
  const Trial trial = trial_of(body_with(R"("mass": 1)"));
  const std::vector<std::pair<std::string, double>> sizes{
      {"km/h", 1 / 3.6}, {"mph", 0.44704},   {"ft", 0.3048},           {"in", 0.0254},       {"yd", 0.9144},
      {"mi", 1609.344},  {"lb", 0.45359237}, {"lbf", 4.4482216152605}, {"cal", 4.184},       {"eV", 1.602176634e-19},
      {"rpm", pi / 30},  {"rev", 2 * pi},    {"day", 86400},           {"AU", 149597870700}, {"t", 1000},
      {"g cm²", 1e-7},   {"µN", 1e-6},       {"kN/mm", 1e6},           {"m s^-2", 1},        {"min", 60}};
  for (const auto& [unit, size] : sizes) EXPECT_CLOSE(trial("1 [" + unit + "]") / size, 1) << unit;
}

TEST(Units, NeedNoBracketsAfterALoneNumber) {
  const Trial trial =
      trial_of(body_with(R"("mass": "145 g", "position": ["2 m", "3 ft"], "velocity": ["72 km/h", 0])"));
  EXPECT_CLOSE(trial("A.mass"), 0.145);
  EXPECT_CLOSE(trial("A.y"), 0.9144);
  EXPECT_CLOSE(trial("A.vx"), 20);
  EXPECT_CLOSE(trial("A.vx in mph"), 20 / 0.44704);
}

TEST(Units, GiveWayToAFormulaOfTheRightDimension) {
  EXPECT_CLOSE(trial_of(pushed_by("10 t")).until(3)("A.F.x"), 30);
  EXPECT_CLOSE(trial_of(pushed_by("20 [mN] + m 3 [m/s²]"))("A.F.x"), 6.02);
  EXPECT_CLOSE(trial_of(R"("gravity": "0.5 [m/s^2]", )" + body_with(R"("mass": "10 t")"))("A.gravity"), 5000);
}

TEST(Units, OfAParameterConvertOnlyInVersion2) {
  const std::string world =
      R"("parameters": {"v": {"value": 36, "unit": "km/h"}}, )" + body_with(R"("velocity": ["v", 0])");
  EXPECT_CLOSE(trial_of(world)("A.vx"), 10);
  const Trial first(world);
  EXPECT_CLOSE(first("A.vx"), 36);
  EXPECT_EQ(first.simulation.warnings().size(), 1U);
}

TEST(Units, BecomeThoseOfAnAstronomicalWorld) {
  const Trial trial = trial_of(R"("units": "astronomical", )" + body_with(R"("position": ["149597870.7 km", 0])"));
  EXPECT_CLOSE(trial("A.x"), 1);
  EXPECT_CLOSE(trial("A.x in m") / 149597870700, 1);
}

TEST(Units, ServeConditions) {
  const std::string falling = body_with(R"("mass": 1)") + R"(, "halts": [{"when": "A.speed = 36 km/h"}])";
  EXPECT_CLOSE(trial_of(falling).to_halt()("t"), 10 / g);
}

TEST(Units, OfTheWrongDimensionAreRefusedWithBothDimensions) {
  EXPECT_TRUE(is_refused(body_with(R"("mass": "3 km/h")"), {"mass", "speed"}));
  EXPECT_TRUE(is_refused(body_with(R"("inertia": 1, "omega": "3 Hz")"), {"omega", "Hz"}));
  EXPECT_TRUE(is_refused(pushed_by("2 [N] + 3 [J]"), {"force", "energy"}));
  EXPECT_TRUE(is_refused(pushed_by("2 [furlong]"), {"furlong"}));
  EXPECT_THROW((void)trial_of(body_with(R"("mass": 1)"))("A.x in kg"), InputError);
  EXPECT_TRUE(is_refused(body_with(R"("mass": 1)") + R"(, "report": ["A.x in ft + 1"])", {"go last"}));
}

TEST(Units, NeverTakeTurnsForRadians) {
  Trial trial = trial_of(body_with(R"("mass": "1/2 kg", "inertia": 1, "omega": "60 rpm")"), {"period(sin(A.angle))"});
  EXPECT_CLOSE(trial.until(3)("A.mass"), 0.5);
  EXPECT_THROW((void)trial("A.omega in Hz"), InputError);
  EXPECT_THROW((void)trial("1/period(sin(A.angle)) in rpm"), InputError);
  EXPECT_CLOSE(trial("A.omega/(2 pi) in Hz"), 1);
  EXPECT_CLOSE(trial("2 pi/period(sin(A.angle)) in rpm"), 60);
}

TEST(Units, AreSavedAsTyped) {
  const std::string saved = world_text(second_version(body_with(R"("mass": "145 g", "velocity": ["72 km/h", 0])")));
  EXPECT_NE(saved.find("\"145 g\""), std::string::npos);
  EXPECT_NE(saved.find("\"72 km/h\""), std::string::npos);
}

}  // namespace
}  // namespace fb
