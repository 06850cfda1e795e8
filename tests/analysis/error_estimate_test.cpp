#include "analysis/error_estimate.h"

#include "analysis/digits.h"
#include "analysis/solution_error.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

TEST(ErrorEstimate, TellsACoarseStep) {
  // Euler's method lags a free fall by g t dt / 2.
  const World world = world_of(R"("bodies": [{"name": "A"}], "solver": {"integrator": "euler", "dt": 0.125})");
  Monitor monitor;
  const ErrorEstimate estimate = estimate_errors(world, {1.0}, {"A.y"}, monitor);
  EXPECT_EQ(estimate.reliability, Reliability::CoarseStep);
  EXPECT_GE(estimate.errors[0], g / 16);
  EXPECT_LE(estimate.errors[0], 3 * g / 16);
}

TEST(ErrorEstimate, TellsChaosFromItsEarlyCalm) {
  const World world =
      world_of(R"("bodies": [{"name": "A", "position": [0.6, 0.8]}, {"name": "B", "position": [0.6, 1.8]}],
    "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": ["A", "B"]}])");
  Monitor monitor;
  EXPECT_EQ(estimate_errors(world, {2.0}, {"B.x", "world.drift"}, monitor).reliability, Reliability::Sound);
  const ErrorEstimate late = estimate_errors(world, {30.0}, {"B.x", "world.energy"}, monitor);
  EXPECT_EQ(late.reliability, Reliability::Chaotic);
  EXPECT_LT(late.errors[1], 1e-6);
}

TEST(ErrorEstimate, TellsChaosOfManyKinds) {
  const std::vector<std::pair<std::string, double>> worlds{
      // Burrau's three bodies, Sinai's billiard, and Duffing's oscillator after a long calm.
      {R"("gravitation": {"G": 1}, "bodies": [{"name": "A", "mass": 3, "position": [1, 3]},
         {"mass": 4, "position": [-2, -1]}, {"mass": 5, "position": [1, -1]}])",
       70},
      {R"("collisions": {}, "bodies": [{"name": "A", "radius": 0.05, "position": [-0.8, 0.1], "velocity": [1, 0.37]},
         {"fixed": true, "radius": 0.4}],
         "tracks": [{"points": [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]], "restitution": 1}])",
       100},
      {R"j("bodies": [{"name": "A", "position": [1.2, 0]}],
         "forces": [{"type": "custom", "body": "A", "x": "x - x^3 - vx/4 + 0.4 cos(t) step(t - 1000)"}])j",
       1300}};
  for (const auto& [members, end] : worlds) {
    Monitor monitor;
    const World world = world_of(R"("gravity": 0, )" + members);
    EXPECT_EQ(estimate_errors(world, {end}, {"A.x"}, monitor).reliability, Reliability::Chaotic) << members;
  }
}

TEST(ErrorEstimate, DoesNotCallANarrowEllipseChaotic) {
  // With a = 1 and GM = 1, v² = 2/r − 1 and the period is 2π. Half a period leads from one end to the other.
  for (const std::string start : {"1.999999", "0.000001"}) {
    const World world = world_of(R"("gravity": 0, "parameters": {"R": )" + start + R"j(},
      "bodies": [{"name": "A", "position": ["R", 0], "velocity": [0, "sqrt((2 - R) / R)"]}],
      "forces": [{"type": "inverse_square", "between": [[0, 0], "A"], "k": -1}])j");
    const bool starts_far = start == "1.999999";
    for (const double periods : {1, 2, 5, 20}) {
      Monitor monitor;
      const double end = 2 * pi * (starts_far ? periods : periods + 0.5);
      const ErrorEstimate estimate = estimate_errors(world, {end}, {"A.x"}, monitor);
      EXPECT_NE(estimate.reliability, Reliability::Chaotic) << start << " " << periods;
      EXPECT_NEAR(estimate.values[0], starts_far ? 1.999999 : -1.999999, estimate.errors[0]);
    }
  }
}

TEST(ErrorEstimate, DoesNotVouchWhereTheEventsDependOnTheSettings) {
  // The throw peaks at 5 m, below the ceiling. Euler's method overshoots by v dt / 2 = 0.05 m, and hits it.
  const World world = world_of(R"("gravity": 10, "bodies": [{"name": "A", "velocity": [0, 10]}],
    "tracks": [{"y": "5.02", "flip": true}], "solver": {"integrator": "euler", "dt": 0.01})");
  Monitor monitor;
  EXPECT_TRUE(estimate_errors(world, {0.5}, {"A.y"}, monitor).vouches());
  EXPECT_FALSE(estimate_errors(world, {1.5}, {"A.y"}, monitor).vouches());
  EXPECT_TRUE(estimate_errors(at_tolerance(world, 1e-12), {1.5}, {"A.y"}, monitor).vouches());
}

TEST(ErrorEstimate, VouchesWhereRoundingSwampsTheFinestTolerance) {
  // A point on a rolling wheel starts at rest, where its velocity is the difference of two equal ones.
  const World world =
      world_of(R"j("bodies": [{"name": "A", "path": {"x": "t - sin(2t)/2", "y": "1/2 - cos(2t)/2"}}])j");
  Monitor monitor;
  const ErrorEstimate estimate = estimate_errors(world, {pi}, {"A.path"}, monitor);
  EXPECT_TRUE(estimate.vouches());
  EXPECT_NEAR(estimate.values[0], 4, estimate.errors[0]);
  EXPECT_LT(estimate.errors[0], 1e-9);
}

TEST(ErrorEstimate, CoversTheDriftOfThousandsOfEvenBounces) {
  // A round trip takes 4/3 s.
  const World world = world_of(R"("gravity": 0, "bodies": [{"name": "A", "velocity": [3, 0]}],
    "tracks": [{"points": [[-1, 1], [-1, -1], [1, -1], [1, 1]], "restitution": 1}])");
  Monitor monitor;
  const ErrorEstimate estimate = estimate_errors(world, {4000.125}, {"A.x"}, monitor);
  EXPECT_NEAR(estimate.values[0], 0.375, estimate.errors[0]);
  EXPECT_LT(estimate.errors[0], 1e-7);
}

TEST(ErrorEstimate, VouchesForAHaltAtTheEndTime) {
  const World world = world_of(R"("bodies": [{"name": "A"}], "halts": [{"when": "t = 1.7"}])");
  Monitor monitor;
  const ErrorEstimate estimate = estimate_errors(world, {1.7}, {"A.y"}, monitor);
  EXPECT_TRUE(remarks_on(estimate).empty());
}

TEST(SolutionError, CoversARootAnOptimumAndAThreshold) {
  const auto expect_covered = [](const World& world, double low, double high, const Goal& goal, double truth,
                                 double most) {
    Monitor monitor;
    const VariedRange range{find_adjustable(world, "p"), low, high};
    const double at = solve(world, range, goal, {}, monitor).found.at(0).at;
    const double reach = doubt_of_solution(world, range, goal, {}, at, monitor).reach;
    EXPECT_NEAR(at, truth, reach) << goal.formula;
    EXPECT_LT(reach, most) << goal.formula;
  };
  // The range is 10 sin 2p.
  const World thrown = world_of(R"j("gravity": 10, "parameters": {"p": 1}, "halts": [{"when": "A.y = 0"}],
    "bodies": [{"name": "A", "velocity": ["10 cos(p)", "10 sin(p)"]}])j");
  expect_covered(thrown, 0.1, 1.4, {GoalKind::Target, "A.x = 5"}, pi / 12, 1e-12);
  expect_covered(thrown, 0.1, 1.4, {GoalKind::Target, "A.x > 5"}, pi / 12, 1e-12);
  expect_covered(thrown, 0.1, 1.4, {GoalKind::Target, "A.x = 10"}, pi / 4, 1e-5);
  expect_covered(thrown, 0.1, 1.4, {GoalKind::Maximum, "A.x"}, pi / 4, 1e-5);
  // A string stays taut over the top if v² = 5 g L at the bottom.
  const World swung = world_of(R"j("parameters": {"p": 1}, "halts": [{"on": "slack"}, {"when": "A.x < 0"}],
    "bodies": [{"name": "A", "position": [0, -1], "velocity": ["sqrt(p g)", 0]}],
    "constraints": [{"type": "cable", "through": [[0, 0], "A"]}])j");
  expect_covered(swung, 3, 7, {GoalKind::Threshold, ""}, 5, 1e-8);
}

TEST(Digits, OnlyThoseAboveTheErrorHold) {
  EXPECT_EQ(digits_that_hold(123.456, 0.004, 8), 5);
  EXPECT_EQ(digits_that_hold(-123.456, 20, 8), 1);
  EXPECT_EQ(digits_that_hold(1e-16, 1e-14, 8), 0);
  EXPECT_EQ(digits_that_hold(1, 1e-14, 8), 8);
}

}  // namespace
}  // namespace fb
