#include "engine/support/trial.h"

namespace fb {
namespace {

// Explicit steps would number in the millions in each of these worlds.
class Stiff : public testing::TestWithParam<std::string> {
 protected:
  static Trial start(const std::string& members, const std::vector<std::string>& asked = {}) {
    return trial_of(R"("solver": {"integrator": ")" + GetParam() + R"("}, )" + members, asked);
  }
  static std::size_t steps(const Trial& run) { return run.simulation.steps_taken(); }
};

const std::string sinking_grain = R"json("bodies": [{"name": "A", "position": [0, 0.1], "mass": 1e-14}],
    "forces": [{"type": "drag", "name": "water", "body": "A", "linear": 1e-8}])json";

// It sinks at g τ, with τ = m / b, and is behind by τ.
TEST_P(Stiff, AGrainSinksAndLandsOnTime) {
  Trial run = start(sinking_grain + R"(, "tracks": [{"y": "0"}], "halts": [{"on": "land"}])");
  const double tau = 1e-6;
  EXPECT_NEAR(run.until(3 * tau)("A.vy") / (g * tau * std::expm1(-3)), 1, 5e-8);
  EXPECT_CLOSE(run.until(3600)("A.vy") / (g * tau), -1);
  EXPECT_CLOSE(run("A.water.work") / run("A.gravity.work"), -1);
  EXPECT_CLOSE(run.to_halt()("t"), 0.1 / (g * tau) + tau);
  EXPECT_CLOSE(run.until(1e5)("A.normal") / 1e-14, g);
  EXPECT_LT(steps(run), 1000U);
}

// x″ = −k (x − sin t) − b (x′ − cos t) − sin t has the solution sin t. Each step's end is right however long it is.
TEST_P(Stiff, IsRightInsideItsSteps) {
  Trial run = start(R"json("gravity": 0, "bodies": [{"name": "A", "position": [0, 0], "velocity": [1, 0]}],
      "forces": [{"type": "custom", "body": "A", "x": "-1e12 (x - sin(t)) - 2e6 (vx - cos(t)) - sin(t)"}])json");
  for (int frame = 1; frame <= 400; ++frame) {
    EXPECT_CLOSE(run.until(0.05 * frame)("A.x"), std::sin(0.05 * frame));
    EXPECT_CLOSE(run("A.vx"), std::cos(0.05 * frame));
  }
  EXPECT_LT(steps(run), 3000U);
}

// It keeps the spring's length from a hook that moves as sin t, but for the m x″ / k that accelerates it.
TEST_P(Stiff, ALoadFollowsAHookForMinutes) {
  Trial run = start(R"json("gravity": 0,
      "bodies": [{"name": "A", "position": [1, 0]}, {"name": "H", "path": {"x": "sin(t)", "y": "0"}}],
      "forces": [{"type": "spring", "between": ["A", "H"], "stiffness": 1e10, "damping": 2e5}])json");
  EXPECT_NEAR(run.until(200)("A.x"), 1 + (1 + 1e-10) * std::sin(200), 1e-11);
  EXPECT_LT(steps(run), 10'000U);
}

// With b ≫ m, tan(θ/2) falls as exp(−m g t / b L).
TEST_P(Stiff, APendulumCreepsDownThroughSyrup) {
  Trial run = start(R"json("bodies": [{"name": "A", "position": [1, 0]}],
      "constraints": [{"type": "rod", "between": [[0, 0], "A"]}], "forces": [{"type": "drag", "body": "A", "linear": 1e4}])json");
  EXPECT_NEAR(run.until(1000)("A.x"), std::sin(2 * std::atan(std::exp(-g * 1000 / 1e4))), 1e-6);
  EXPECT_LT(run("world.drift"), 1e-13);
  EXPECT_LT(steps(run), 3000U);
}

// It slides at (g sin θ − μ g cos θ) m / b.
TEST_P(Stiff, ABlockCreepsDownARoughRamp) {
  Trial run = start(R"json("bodies": [{"name": "A", "position": [0, 0]}],
      "tracks": [{"y": "-0.75x", "friction": {"kinetic": 0.5}}], "forces": [{"type": "drag", "body": "A", "linear": 1e5}])json");
  EXPECT_CLOSE(run.until(500)("A.speed") * 1e5, g * (0.6 - 0.5 * 0.8));
  EXPECT_LT(steps(run), 3000U);
}

TEST_P(Stiff, AStackSettlesOnHardSoftContacts) {
  Trial run = start(R"json("collisions": {"model": "soft", "stiffness": 1e9, "damping": 1e5}, "tracks": [{"y": "0"}],
      "bodies": [{"name": "A", "position": [0, 0.2], "radius": 0.1}, {"name": "B", "position": [0, 0.5], "radius": 0.1}])json");
  EXPECT_NEAR(run.until(100)("B.y"), 0.3 - 3 * g / 1e9, 1e-13);
  EXPECT_LT(steps(run), 5000U);
}

// Half the period of a rigid pendulum from the horizontal is 2 K(1/√2) √(L/g). The spring gives by some 1e-9.
TEST_P(Stiff, AHardSpringSwingsAsARod) {
  Trial run = start(R"json("bodies": [{"name": "A", "position": [1, 0]}],
      "forces": [{"type": "spring", "between": [[0, 0], "A"], "stiffness": 1e11, "damping": 1e6}])json");
  EXPECT_NEAR(run.until(1.8540746773013719 / std::sqrt(g))("A.x"), 0, 2e-9);
  EXPECT_LT(steps(run), 5000U);
}

// A ringing that is large enough to matter is followed, and not damped away.
TEST_P(Stiff, AQuickOscillationKeepsItsEnergy) {
  Trial run = start(R"json("gravity": 0, "bodies": [{"name": "A", "position": [1, 0], "velocity": [1, 0]}],
      "forces": [{"type": "spring", "between": [[0, 0], "A"], "stiffness": 1e8}])json");
  EXPECT_NEAR(run.until(0.02)("A.vx"), std::cos(200), 1e-8);
}

TEST_P(Stiff, IsTheSameWhenPausedAndRestored) {
  const std::string world = R"json("gravity": 0, "bodies": [{"name": "A", "position": [2, 0]}],
      "forces": [{"type": "custom", "body": "A", "x": "1000 (1 - x^2) vx - x"}])json";
  Trial whole = start(world);
  Trial paused = start(world);
  for (int frame = 1; frame < 20; ++frame) {
    Trial next = start(world);
    next.simulation.restore(paused.until(100 * frame).simulation.checkpoint());
    paused = std::move(next);
  }
  EXPECT_EQ(paused.until(2000)("A.x"), whole.until(2000)("A.x"));
  // From the Test Set for IVP Solvers.
  EXPECT_CLOSE(whole("A.x"), 1.706167732170469);
}

TEST_P(Stiff, NamesAForceThatGrowsWithoutLimit) {
  const Failure failure = start(R"json("gravity": 0, "bodies": [{"name": "A", "position": [1, 0]}],
      "forces": [{"type": "custom", "name": "pull", "body": "A", "x": "-1/x^2 - 100 vx"}])json")
                              .to_failure(100);
  EXPECT_NE(failure.message.find("pull"), std::string::npos) << failure.message;
}

INSTANTIATE_TEST_SUITE_P(Integrators, Stiff, testing::Values("auto", "radau"),
                         [](const auto& each) { return each.param; });

// It stops bearing while it is still sunk in, and what it then holds becomes heat as it rises.
TEST(SoftContacts, TurnIntoHeatAllThatABounceLoses) {
  Trial run = trial_of(R"json("collisions": {"model": "soft", "stiffness": 2e4, "damping": 20}, "tracks": [{"y": "0"}],
      "bodies": [{"name": "A", "position": [0, 1], "radius": 0.1}])json");
  for (int frame = 1; frame <= 20; ++frame) EXPECT_CLOSE(run.until(0.1 * frame)("world.energy + world.thermal"), g);
}

// The drag holds it for the first 100 s, in which it creeps at x / b. Then it swings freely.
TEST(Stiffness, CanEndInTheMiddleOfARun) {
  Trial run = trial_of(R"json("gravity": 0, "bodies": [{"name": "A", "position": [1, 0]}], "forces": [
      {"type": "custom", "body": "A", "x": "-x"}, {"type": "drag", "body": "A", "linear": 1e6, "until": 100}])json");
  EXPECT_LT(run.until(100).simulation.steps_taken(), 1000U);
  EXPECT_CLOSE(run.until(400)("A.x"), std::exp(-100 / 1e6) * (std::cos(300) - 1e-6 * std::sin(300)));
}

}  // namespace
}  // namespace fb
