#include "compile/compile.h"
#include "engine/support/random_world.h"
#include "engine/support/trial.h"
#include "io/world_file.h"

namespace fb {
namespace {

std::vector<double> numbers_in(const Snapshot& snapshot) {
  std::vector<double> numbers;
  for (const BodyState& body : snapshot.bodies) {
    numbers.insert(numbers.end(), {body.position.x, body.position.y, body.velocity.x, body.velocity.y});
  }
  return numbers;
}

TEST(Simulation, IsTheSameBitForBitHoweverItIsStopped) {
  for (std::uint32_t seed = 10; seed < 40; ++seed) {
    World world = parse_world(random_world(seed).file.dump());
    if (seed % 3 == 0) world.settings.set(settings_key::integrator, "pc4").set(settings_key::corrector_mode, "pec");
    Simulation unbroken(compile(world));
    unbroken.advance(1.5);

    Simulation paused(compile(world), {.work = true, .path = true});
    for (int frame = 1; frame < 60; ++frame) {
      paused.advance(frame / 67.0);
      EXPECT_EQ(paused.snapshot().bodies.size(), world.bodies.size());
    }
    Simulation resumed(compile(world), {.work = true, .path = true});
    resumed.advance(1.2);
    resumed.restore(paused.checkpoint());
    resumed.advance(1.5);
    EXPECT_EQ(numbers_in(resumed.snapshot()), numbers_in(unbroken.snapshot())) << "seed " << seed;
  }
}

TEST(Simulation, SteersFromTheInstantOfTheInput) {
  Trial run(R"("gravity": 0, "bodies": [{"name": "A", "mass": 2, "steerable": 6}])");
  run.until(1).simulation.steer(0, {1, 0});
  run.until(3).simulation.steer(0, {});
  EXPECT_CLOSE(run.until(4)("A.x"), 6 + 6);
  EXPECT_CLOSE(run("A.thrust.work"), 36);
}

// The motion is uniform, so the steps are far longer than the forces' period. The work is ∫ sin(2π f t) · 1 dt.
TEST(Simulation, FindsTheWorkOfFastForcesThatCancel) {
  Trial run(R"("gravity": 0, "bodies": [{"name": "A", "velocity": [1, 0]}], "forces": [
      {"type": "periodic", "name": "F", "body": "A", "amplitude": [1, 0], "frequency": 7},
      {"type": "periodic", "name": "G", "body": "A", "amplitude": [-1, 0], "frequency": 7}])");
  EXPECT_CLOSE(run.until(5.05)("A.F.work"), (1 - std::cos(14 * pi * 5.05)) / (14 * pi));
}

TEST(Simulation, RetunesWithContinuousPhase) {
  Trial run(
      R"("gravity": 0, "bodies": [{"name": "A"}], "forces": [{"type": "periodic", "name": "F", "body": "A", "amplitude": [1, 0], "frequency": 1}])");
  run.until(0.1).simulation.retune(0, 3);
  EXPECT_CLOSE(run.until(0.2)("A.F.x"), std::sin(2 * pi * (0.1 + 0.3)));
}

TEST(Simulation, OffersOnlyVelocitiesThatConstraintsAllow) {
  const Trial run(R"("bodies": [{"name": "A", "position": [0, -1]}, {"name": "B", "position": [1, -1], "mass": 5}],
      "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": ["A", "B"]}])");
  EXPECT_LT(norm(run.simulation.velocities_with(0, {2, 3})[0] - Vec2{2, 0}), 1e-12);
  const std::vector<Vec2> by_b = run.simulation.velocities_with(1, {2, 3});
  EXPECT_LT(norm(by_b[1] - Vec2{2, 3}) + norm(by_b[0] - Vec2{2, 0}), 1e-12);
}

void expect_failure(const std::string& world, FailureKind kind, const std::vector<std::string>& names) {
  Trial run(world);
  const Failure failure = run.to_failure(10);
  EXPECT_EQ(failure.kind, kind) << failure.message;
  for (const std::string& name : names) EXPECT_NE(failure.message.find(name), std::string::npos) << failure.message;
  for (const double number : numbers_in(run.simulation.snapshot())) EXPECT_TRUE(std::isfinite(number));
}

TEST(Failures, PointMassesFallIntoEachOther) {
  const std::string world =
      R"("gravity": 0, "gravitation": {"G": 1}, "bodies": [{"name": "Ant"}, {"name": "Bee", "position": [1, 0]}])";
  expect_failure(world, FailureKind::Singularity, {"Ant", "Bee"});
  Trial run(world);
  EXPECT_EQ(run.to_failure(10).culprits.size(), 2U);
  EXPECT_CLOSE(run("t"), pi / 4);
}

TEST(Failures, AFormulaLeavesItsDomain) {
  expect_failure(
      R"json("bodies": [{"name": "Ant"}], "forces": [{"type": "custom", "name": "push", "body": "Ant", "x": "sqrt(1 - t)"}])json",
      FailureKind::NotFinite, {"push", "Ant"});
}

TEST(Failures, AFormulaChattersAtRest) {
  const std::string braked =
      R"("gravity": 0, "bodies": [{"name": "Ant", "velocity": [1, 0]}], "forces": [{"type": "custom", "name": "brake", "body": "Ant", )";
  expect_failure(braked + R"json("x": "-sgn(vx)"}])json", FailureKind::EndlessEvents, {"brake"});
  expect_failure(braked + R"("tangential": "-1"}])", FailureKind::Singularity, {"brake"});
}

TEST(Failures, AFixedStepBlowsUp) {
  for (const std::string method : {"rk4", "verlet", "pc4", "euler"}) {
    expect_failure(R"("gravity": 0, "solver": {"dt": 0.01, "integrator": ")" + method +
                       R"("}, "bodies": [{"name": "Ant", "position": [1.1, 0]}],
        "forces": [{"type": "spring", "between": ["Ant", [0, 0]], "stiffness": 1e5, "length": 0}])",
                   FailureKind::BlowUp, {"Ant", "shorter step"});
  }
}

TEST(Failures, AFixedStepDoesNotLeapOverASingularity) {
  for (const std::string method : {"rk4", "verlet", "pc4", "euler"}) {
    const std::string solver = R"("gravity": 0, "solver": {"dt": 0.001, "integrator": ")" + method + R"("}, )";
    expect_failure(
        solver + R"("gravitation": {"G": 1}, "bodies": [{"name": "Ant"}, {"name": "Bee", "position": [1, 0]}])",
        FailureKind::Singularity, {"Ant", "Bee"});
    expect_failure(
        solver +
            R"json("bodies": [{}], "forces": [{"type": "custom", "name": "pole", "body": "A", "x": "tan(t)"}])json",
        FailureKind::Singularity, {"pole"});
  }
}

TEST(Failures, EulersMethodMayNotPumpUpAnOscillationForEver) {
  const std::string spring = R"("gravity": 0, "solver": {"dt": 0.001, "integrator": "euler"},
      "bodies": [{"name": "Ant", "position": [1, 0]}],
      "forces": [{"type": "spring", "between": ["Ant", [0, 0]], "stiffness": 1e4, "length": 0)";
  expect_failure(spring + "}]", FailureKind::BlowUp, {"Ant"});
  // Damping that outweighs the method's gain, ω² h, lets it die away.
  EXPECT_LT(Trial(spring + R"(, "damping": 20}])").until(10)("Ant.speed"), 1e-9);
}

TEST(Failures, ASmoothStartFromRestIsNoBlowUp) {
  Trial run(R"("gravity": 0, "solver": {"dt": 0.001, "integrator": "rk4"}, "bodies": [{}],
      "forces": [{"type": "custom", "body": "A", "x": "t^3"}])");
  EXPECT_CLOSE(run.until(2)("A.vx"), 4);
  EXPECT_TRUE(run.simulation.warnings().empty());
}

TEST(Failures, MotionOutgrowsTheNumbers) {
  expect_failure(R"("gravity": 0, "bodies": [{"name": "Ant", "position": [1, 0]}],
      "forces": [{"type": "custom", "body": "Ant", "x": "1e4 x"}])",
                 FailureKind::NotFinite, {"Ant", "too large"});
}

// With a = g/2, the light mass rises its 2 m in √(8/g).
TEST(Failures, AMassOfAnAtwoodMachineReachesThePulley) {
  for (const auto& [method, precision] : {std::pair("auto", 1e-7), {"rk4", 1e-3}}) {
    Trial run(R"("solver": {"integrator": ")" + std::string(method) +
              R"("}, "bodies": [{"name": "light", "position": [4, 3]},
        {"name": "heavy", "position": [5, 3], "mass": 3}],
        "constraints": [{"type": "cable", "through": ["light", [4, 5], [5, 5], "heavy"]}])");
    EXPECT_TRUE(run.to_failure(3).message.starts_with("light has reached a pulley"));
    EXPECT_NEAR(run("t"), std::sqrt(8 / g), precision);
  }
}

TEST(Failures, APrescribedBodyTearsARod) {
  expect_failure(
      R"("bodies": [{"name": "cart", "path": {"x": "1 + t", "y": "0"}}, {"name": "A", "position": [0.5, -1]}], "constraints": [
      {"type": "rod", "name": "left", "between": [[0, 0], "A"]}, {"type": "rod", "name": "right", "between": ["cart", "A"]}])",
      FailureKind::ContradictoryConstraints, {"left", "right"});
}

TEST(Failures, ADeadStraightRopeCannotCarryALoad) {
  expect_failure(
      R"("bodies": [{"name": "A"}], "constraints": [{"type": "cable", "name": "line", "through": [[-1, 0], "A", [1, 0]]}])",
      FailureKind::Singularity, {"line", "infinite tension"});
}

TEST(Simulation, KeepsAFiniteStartWhereSolvingItOverflows) {
  const Simulation run(compile(parse_world(R"({"freebody": 2,
    "bodies": [{"name": "A", "shape": "beam", "length": 1, "marks": {"a": [-0.5, 0], "b": [0.5, 1e155]}},
               {"name": "B", "position": [1, 0], "shape": "beam", "length": 1}],
    "constraints": [{"type": "pin", "between": ["A.a", [-0.5, 0]]}, {"type": "weld", "between": ["A.b", "B"]}]})")));
  EXPECT_TRUE(run.failure().has_value());
  for (const BodyState& body : run.snapshot().bodies) EXPECT_TRUE(is_finite(body.velocity));
}

}  // namespace
}  // namespace fb
