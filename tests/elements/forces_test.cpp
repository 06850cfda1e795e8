#include "engine/support/trial.h"

namespace fb {
namespace {

Trial pushed_by(const std::string& force, const std::string& a = R"("position": [1, 0])") {
  return Trial(R"("gravity": 0, "bodies": [{"name": "A", )" + a +
               R"(}, {"name": "B", "position": [-0.2, 0.3], "mass": 3}], "forces": [{"name": "F", )" + force + "}]");
}

TEST(Forces, AreMinusTheGradientOfTheirPotentials) {
  for (const std::string force :
       {R"("type": "spring", "between": ["A", "B"], "stiffness": 7, "length": 0.4)",
        R"("type": "spring", "between": ["A", "B"], "stiffness": 7, "length": 4, "acts": "push")",
        R"("type": "inverse_square", "between": ["A", "B"], "k": -2)",
        R"("type": "free_spring", "anchor": [0.5, -1], "tip": [1.2, 0.4], "stiffness": 9, "capture": 0.2)"}) {
    const auto potential = [&](const std::string& position) {
      return pushed_by(force, R"("position": )" + position)("world.potential");
    };
    const Trial run = pushed_by(force);
    EXPECT_GT(run("A.F"), 1) << force;
    EXPECT_NEAR(run("A.F.x"), (potential("[0.99999, 0]") - potential("[1.00001, 0]")) / 2e-5, 1e-8) << force;
    EXPECT_NEAR(run("A.F.y"), (potential("[1, -0.00001]") - potential("[1, 0.00001]")) / 2e-5, 1e-8) << force;
  }
}

TEST(Spring, OfNoLengthPassesThroughItsAnchor) {
  EXPECT_CLOSE(pushed_by(R"("type": "spring", "between": ["A", [0, 0]], "stiffness": 4, "length": 0)").until(5)("A.x"),
               std::cos(10));
}

TEST(Spring, ThatOnlyPullsLetsGoAtItsLength) {
  Trial run =
      pushed_by(R"("type": "spring", "between": ["A", [-1, 0]], "stiffness": 4, "length": 1.5, "acts": "pull")");
  EXPECT_CLOSE(run.until(pi / 4 + 1)("A.x"), -0.5);
  EXPECT_EQ(run("F.tension"), 0);
}

TEST(FreeSpring, MissesABodyBesideOrBehindIt) {
  const std::string plate =
      R"("type": "free_spring", "anchor": [3, 0], "tip": [2, 0], "stiffness": 100, "capture": 0.1)";
  EXPECT_CLOSE(pushed_by(plate, R"("position": [0, 0.05], "velocity": [1, 0], "radius": 0.5)").until(3)("A.x"),
               pi / 10);
  EXPECT_CLOSE(pushed_by(plate, R"("position": [0, 0.15], "velocity": [1, 0])").until(3)("A.x"), 3);
  EXPECT_CLOSE(pushed_by(plate, R"("position": [4, 0], "velocity": [-1, 0])").until(3)("A.x"), 1);
}

TEST(Custom, SwitchesCostNoAccuracy) {
  // ∫|sin t| over ten half periods, a staircase, and a Hertz contact that is undefined past its switch.
  EXPECT_CLOSE(pushed_by(R"json("type": "custom", "body": "A", "x": "abs(sin(t))")json").until(10 * pi)("A.vx"), 20);
  EXPECT_CLOSE(pushed_by(R"json("type": "custom", "body": "A", "x": "floor(t)")json").until(4.5)("A.vx"), 8);
  EXPECT_CLOSE(pushed_by(R"json("type": "custom", "body": "A", "x": "max(0, 2 - x)^1.5")json").until(9)("A.vx"),
               std::sqrt(0.8));
}

TEST(Custom, ReadsOtherBodies) {
  EXPECT_CLOSE(pushed_by(R"json("type": "custom", "body": "A", "x": "B.mass (B.x - x)")json").until(2)("A.x"),
               1.2 * std::cos(2 * std::sqrt(3)) - 0.2);
}

TEST(Custom, TangentialAtRestFollowsTheOtherForces) {
  EXPECT_CLOSE(pushed_by(R"("type": "custom", "body": "A", "tangential": "2")").until(1)("A.x"), 2);
  Trial falling(R"("bodies": [{"name": "A"}], "forces": [{"type": "custom", "body": "A", "tangential": "-2"}])");
  EXPECT_CLOSE(falling.until(1)("A.vy"), 2 - g);
}

TEST(Custom, TangentialDragReversesAtTheTop) {
  Trial run(
      R"("bodies": [{"name": "A", "velocity": [0, 10]}], "forces": [{"type": "custom", "body": "A", "tangential": "-2"}], "halts": [{"when": "A.y = 0"}])");
  EXPECT_CLOSE(run.to_halt()("A.speed"), 10 * std::sqrt((g - 2) / (g + 2)));
}

TEST(Central, SeesTheRadialSpeedAndMasses) {
  // A dashpot: the parting speed decays at 1/μ = 4/3.
  Trial run = pushed_by(R"json("type": "central", "between": ["A", "B"], "magnitude": "-vr m2/(3 m1)")json",
                        R"("position": [1, 0.3], "velocity": [1, 0])");
  EXPECT_CLOSE(run.until(1.5)("A.vx - B.vx"), std::exp(-2));
}

Trial in_central_field(const std::string& magnitude) {
  return pushed_by(R"("type": "central", "between": ["A", [-1, 0]], "magnitude": ")" + magnitude + "\"",
                   R"("position": [1, 0], "velocity": [0.1, 0.9])");
}

TEST(Central, HasThePotentialOfTheTextbook) {
  // At r = 2, with a kinetic energy of 0.41.
  for (const auto& [magnitude, potential] :
       std::vector<std::pair<std::string, double>>{{"-3 m1/r^2", -1.5},
                                                   {"12/r^13 - 6/r^7", 1.0 / 4096 - 1.0 / 64},
                                                   {"exp(-r)", std::exp(-2)},
                                                   {"-4(r - 0.5)", 4.5},
                                                   {"r < 2.1 ? 2.1 - r : 0", 0.005},
                                                   {"-3", 6},
                                                   {"-1/r", std::log(2)}}) {
    SCOPED_TRACE(magnitude);
    Trial run = in_central_field(magnitude);
    EXPECT_CLOSE(run("world.potential"), potential);
    EXPECT_CLOSE(run.until(3)("world.energy"), potential + 0.41);
  }
}

TEST(Central, HasNoPotentialIfItDependsOnTimeOrSpeed) {
  EXPECT_EQ(in_central_field("-r - vr")("world.potential"), 0);
  EXPECT_EQ(in_central_field("-r cos(t)")("world.potential"), 0);
}

TEST(Forces, CanBeSwitchedOff) {
  EXPECT_EQ(pushed_by(R"("type": "custom", "body": "A", "x": "1", "enabled": false)").until(1)("A.speed"), 0);
}

TEST(Quantities, CarryTheirUnits) {
  const Trial run = pushed_by(R"("type": "spring", "between": ["A", "B"], "stiffness": 1)");
  for (const auto& [formula, unit] : std::vector<std::pair<std::string, std::string>>{{"A.vy", "m/s"},
                                                                                      {"A.F.work", "J"},
                                                                                      {"F.tension", "N"},
                                                                                      {"A.x - 3", "m"},
                                                                                      {"1/2 A.mass A.speed^2", "J"},
                                                                                      {"sqrt(A.y/g)", "s"},
                                                                                      {"A.px", "kg·m/s"},
                                                                                      {"A.x + A.vx", ""},
                                                                                      {"distance(A, B)", "m"}}) {
    EXPECT_EQ(Quantity(run.simulation.system(), formula).unit(), unit) << formula;
  }
}

TEST(Quantities, EveryListedNameCanBeRead) {
  Trial run = trial_of(R"("gravity": 0, "bodies": [{"name": "A"}, {"name": "B", "position": [-1.2, 0.3], "mass": 3}],
      "forces": [{"name": "F", "type": "spring", "between": ["A", "B"], "stiffness": 1, "length": 1}])");
  run.until(1);
  for (const std::optional<PartRef> part : {std::optional<PartRef>(), {{Section::Bodies, 0}}, {{Section::Forces, 0}}}) {
    const std::vector<std::string> names = quantity_names(run.simulation.system(), part);
    EXPECT_GE(names.size(), 4U);
    for (const std::string& name : names) EXPECT_TRUE(std::isfinite(run(name))) << name;
  }
  EXPECT_CLOSE(run("A.net.work"), run("A.kinetic"));
  EXPECT_CLOSE(run("A.F.work + B.F.work + F.energy"), run("world.energy"));
}

}  // namespace
}  // namespace fb
