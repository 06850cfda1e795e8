#include "engine/support/trial.h"

namespace fb {
namespace {

struct Scheme {
  std::string name;
  std::string solver;
  double order;
  double dt;  ///< short enough for the leading error to dominate, and long enough for it to exceed rounding
};

void PrintTo(const Scheme& scheme, std::ostream* out) { *out << scheme.name; }

class FixedStep : public testing::TestWithParam<Scheme> {
 protected:
  static std::string solver(double dt, const std::string& more = "") {
    return R"("solver": {)" + GetParam().solver + more + R"(, "dt": )" + std::to_string(dt) + "}, ";
  }

  // Halving the step divides the error by 2^order.
  template <class Error>
  static double measured_order(const std::string& world, const std::string& more, Error error) {
    Trial coarse(solver(GetParam().dt, more) + world);
    Trial fine(solver(GetParam().dt / 2, more) + world);
    return std::log2(error(coarse.until(2)) / error(fine.until(2)));
  }
};

TEST_P(FixedStep, HasItsOrderOnADampedOscillator) {
  // x″ = −5x − 2·0.5·x′, so x = e^(−t/2) cos ωt with ω² = 4.75.
  const std::string world = R"json("gravity": 0, "bodies": [{"name": "A", "position": [1, 0], "velocity": [-0.5, 0]}],
      "forces": [{"type": "custom", "body": "A", "x": "-5x - vx"}])json";
  const double omega = std::sqrt(4.75);
  const double x = std::exp(-1) * std::cos(2 * omega);
  const double v = -x / 2 - omega * std::exp(-1) * std::sin(2 * omega);
  const auto error = [&](Trial& run) { return std::hypot(run("A.x") - x, run("A.vx") - v); };
  EXPECT_NEAR(measured_order(world, "", error), GetParam().order, 0.25);
}

TEST_P(FixedStep, HasItsOrderOnAPendulum) {
  // With just the speed to reach the top, θ = 2 asin(tanh ωt) and θ′ = 2ω / cosh ωt. Here ω = 1.
  const std::string world = R"json("gravity": 1, "bodies": [{"name": "A", "position": [0, -1], "velocity": [2, 0]}],
      "constraints": [{"type": "rod", "between": [[0, 0], "A"]}])json";
  const double angle = 2 * std::asin(std::tanh(2));
  const auto error = [&](Trial& run) {
    return std::hypot(run("A.x") - std::sin(angle), run("A.y") + std::cos(angle), run("A.speed") - 2 / std::cosh(2));
  };
  EXPECT_NEAR(measured_order(world, "", error), GetParam().order, 0.25);
  EXPECT_NEAR(measured_order(world, R"(, "projection": false)", error), GetParam().order, 0.25);
}

TEST_P(FixedStep, LandsSlidesAndSticks) {
  // It falls for √(2/g), loses μ·√(2g) in landing, and slides to rest.
  Trial run(solver(1e-4) + R"json("bodies": [{"name": "A", "position": [0, 1], "velocity": [4, 0]}],
      "tracks": [{"y": "0", "friction": {"kinetic": 0.5}}], "halts": [{"on": "stick"}])json");
  const double sliding = 4 - 0.5 * std::sqrt(2 * g);
  EXPECT_NEAR(run.to_halt()("A.x"), 4 * std::sqrt(2 / g) + sliding * sliding / g, GetParam().order > 1 ? 1e-9 : 1e-3);
  EXPECT_EQ(run.until(3).events(), "land halt stick");
}

TEST_P(FixedStep, LeavesALoopAndKeepsInsideIt) {
  Trial run(solver(1e-4) + R"json("bodies": [{"name": "A", "velocity": ["sqrt(4g)", 0]}],
      "tracks": [{"x": "sin(u)", "y": "1 - cos(u)", "range": [0, "2pi"]}], "halts": [{"on": "leave"}])json");
  EXPECT_NEAR(run.to_halt()("A.y"), 5.0 / 3, std::max(10 * std::pow(1e-3, GetParam().order), 1e-9));
  run.simulation.advance(3);
  EXPECT_LE(run("hypot(A.x, A.y - 1)"), 1 + 1e-9);
}

TEST_P(FixedStep, SnapsACableAndCollides) {
  // A hands its speed to B, which takes up the slack and shares its momentum with C.
  Trial run(solver(1e-3) + R"json("gravity": 0, "collisions": {}, "bodies": [
      {"name": "A", "position": [-0.5, 0], "velocity": [1, 0], "radius": 0.1}, {"name": "B", "radius": 0.1},
      {"name": "C", "position": [0, -1], "mass": 3}],
      "constraints": [{"type": "cable", "through": ["B", [0, 0], "C"], "length": 2}])json");
  run.until(1.5);
  EXPECT_CLOSE(run("A.vx"), 0);
  EXPECT_CLOSE(run("B.vx"), 0.25);
  EXPECT_CLOSE(run("C.vy"), 0.25);
}

INSTANTIATE_TEST_SUITE_P(Integrators, FixedStep,
                         testing::Values(Scheme{"euler", R"("integrator": "euler")", 1, 0.002},
                                         Scheme{"symplectic_euler", R"("integrator": "symplectic_euler")", 1, 0.002},
                                         Scheme{"midpoint", R"("integrator": "midpoint")", 2, 0.01},
                                         Scheme{"verlet", R"("integrator": "verlet")", 2, 0.01},
                                         Scheme{"pc3_pece", R"("integrator": "pc3")", 3, 0.004},
                                         Scheme{"pc3_pec", R"("integrator": "pc3", "mode": "pec")", 3, 0.004},
                                         Scheme{"pc4_pece", R"("integrator": "pc4")", 4, 0.004},
                                         Scheme{"pc4_pec", R"("integrator": "pc4", "mode": "pec")", 4, 0.002},
                                         Scheme{"rk4", R"("integrator": "rk4")", 4, 0.02},
                                         Scheme{"rkf45", R"("integrator": "rkf45")", 5, 0.02}),
                         [](const auto& scheme) { return scheme.param.name; });

const std::string circular_orbit =
    R"json("gravity": 0, "bodies": [{"name": "A", "position": [1, 0], "velocity": [0, 1]}],
    "forces": [{"type": "inverse_square", "between": ["A", [0, 0]], "k": -1}])json";

TEST(Adaptive, ErrorFollowsTheTolerance) {
  for (const std::string method : {"auto", "rkf45"}) {
    std::size_t steps = 0;
    for (const double tolerance : {1e-6, 1e-9, 1e-12}) {
      World world = world_of(circular_orbit);
      world.settings.set(settings_key::integrator, method).set(settings_key::tolerance, tolerance);
      Trial run(world);
      run.until(20);
      EXPECT_LT(std::hypot(run("A.x") - std::cos(20), run("A.y") - std::sin(20)), 1000 * tolerance) << method;
      EXPECT_GT(run.simulation.steps_taken(), std::exchange(steps, run.simulation.steps_taken()));
    }
  }
}

TEST(Adaptive, FindsAPulseAfterALongCalm) {
  Trial run(R"json("gravity": 0, "bodies": [{"name": "A", "velocity": [1, 0]}],
      "forces": [{"type": "custom", "body": "A", "y": "exp(-((t - 7)/0.05)^2)"}])json");
  EXPECT_CLOSE(run.until(100)("A.vy"), 0.05 * std::sqrt(pi));
}

TEST(Adaptive, StartsAForceWithInfiniteSlope) {
  Trial run(
      R"json("gravity": 0, "bodies": [{"name": "A"}], "forces": [{"type": "custom", "body": "A", "x": "sqrt(t)"}])json");
  EXPECT_CLOSE(run.until(4)("A.x"), 4.0 / 15 * 32);
}

TEST(Projection, OffLetsARodDrift) {
  const std::string pendulum =
      R"json("bodies": [{"name": "A", "position": [1, 0]}], "constraints": [{"type": "rod", "between": [[0, 0], "A"]}])json";
  EXPECT_GT(Trial(R"("solver": {"integrator": "euler", "projection": false},)" + pendulum).until(2)("world.drift"),
            1e-3);
  EXPECT_LT(Trial(R"("solver": {"integrator": "euler"},)" + pendulum).until(2)("world.drift"), 1e-14);
}

}  // namespace
}  // namespace fb
