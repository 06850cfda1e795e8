#include "analysis/solve.h"

#include "engine/support/trial.h"

namespace fb {
namespace {

// Its range is v² sin 2θ / g.
const std::string throw_from_the_ground = R"json("parameters": {"v": 20, "theta": 0.5},
  "bodies": [{"name": "A", "velocity": ["v cos(theta)", "v sin(theta)"]}], "halts": [{"when": "A.y = 0"}])json";

// x = cos(√k t).
const std::string oscillator = R"json("gravity": 0, "parameters": {"k": 1},
  "bodies": [{"name": "A", "position": [1, 0]}], "forces": [{"type": "custom", "body": "A", "x": "-k x"}])json";

// It stays on at the top of the loop, of radius 1, from h = 5/2 on.
const std::string loop = R"json("parameters": {"h": 2}, "bodies": [{"name": "A", "position": ["-sqrt(3h)", "h"]}],
  "tracks": [{"x": "u < 0 ? u : sin(u)", "y": "u < 0 ? u^2/3 : 1 - cos(u)", "range": [-4, 5.6]}],
  "halts": [{"on": "leave"}, {"when": "A.x = 0", "count": 2}])json";

Solutions solved(const std::string& members, const std::string& name, double low, double high, const Goal& goal,
                 const RunPlan& plan = {}) {
  const World world = world_of(members);
  Monitor monitor;
  return solve(world, {find_adjustable(world, name), low, high}, goal, plan, monitor);
}

Goal target(const std::string& formula) { return {GoalKind::Target, formula}; }

void expect_found(const Solutions& solutions, const std::vector<double>& wanted, double share = 1e-9) {
  ASSERT_EQ(solutions.found.size(), wanted.size()) << solutions.error;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    EXPECT_NEAR(solutions.found[index].at, wanted[index], share * std::abs(wanted[index]));
  }
}

TEST(Solve, FindsTheLowAndTheHighAngle) {
  const double low = std::asin(30 * g / 400) / 2;
  expect_found(solved(throw_from_the_ground, "theta", 0.01, 1.56, target("A.x = 30")), {low, pi / 2 - low});
}

TEST(Solve, PartsTwoSolutionsThatLieBetweenTheSameProbes) {
  const double low = std::asin(1 - 1e-6) / 2;
  expect_found(solved(throw_from_the_ground, "theta", 0.1, 1.5, target("A.x = (1 - 1e-6) v^2/g")), {low, pi / 2 - low});
}

TEST(Solve, FindsATargetThatIsOnlyTouched) {
  expect_found(solved(throw_from_the_ground, "theta", 0.1, 1.5, target("A.x = v^2/g")), {pi / 4}, 1e-8);
  expect_found(solved(throw_from_the_ground, "v", 1, 30, target("abs(A.x - 20) = 0")),
               {std::sqrt(20 * g / std::sin(1))});
}

TEST(Solve, FindsEveryRootOfAnOscillation) {
  std::vector<double> wanted;
  for (int n = 0; (n + 0.5) * pi / 4 < 30; ++n) wanted.push_back(std::pow((n + 0.5) * pi / 4, 2));
  expect_found(solved(oscillator, "k", 0, 900, target("A.x = 0"), {4.0}), wanted);
}

TEST(Solve, SearchesEveryDecadeOfAWideRange) {
  expect_found(solved(throw_from_the_ground, "v", 1e-6, 1e6, target("A.x = 1e-6")),
               {std::sqrt(1e-6 * g / std::sin(1))});
}

TEST(Solve, FindsMaximaAndMinimaToEightDigits) {
  const Solutions furthest = solved(throw_from_the_ground, "theta", 0.1, 1.5, {GoalKind::Maximum, "A.x"});
  expect_found(furthest, {pi / 4}, 1e-8);
  EXPECT_CLOSE(furthest.found.at(0).value, 400 / g);
  expect_found(solved(oscillator, "k", 1, 100, {GoalKind::Minimum, "A.x"}, {1.0}), {pi * pi, 9 * pi * pi}, 1e-8);
}

TEST(Solve, PrefersTheHighestOfSeveralPeaks) {
  // cos ω − (ω − 4π)² / 1000 is greatest where both terms are.
  const Goal goal{GoalKind::Maximum, "A.x - (sqrt(k) - 4 pi)^2 / 1000"};
  expect_found(solved(oscillator, "k", 1, 900, goal, {1.0}), {16 * pi * pi}, 1e-8);
}

TEST(Solve, SaysWhenTheBestLiesAtTheEndOfTheRange) {
  const Solutions solutions = solved(throw_from_the_ground, "theta", 0.1, 0.6, {GoalKind::Maximum, "A.x"});
  expect_found(solutions, {0.6});
  EXPECT_EQ(solutions.notes.size(), 1);
}

TEST(Solve, GivesTheNearestValueWhenThereIsNoSolution) {
  const Solutions solutions = solved(throw_from_the_ground, "theta", 0.1, 1.5, target("A.x = 500"));
  EXPECT_TRUE(solutions.found.empty());
  EXPECT_CLOSE(solutions.nearest.value_or(Solution{}).value, 400 / g);
  EXPECT_NE(solutions.error.find("40.7747"), std::string::npos) << solutions.error;
}

TEST(Solve, TakesNeitherAJumpNorAPoleForARoot) {
  const Solutions jump = solved(throw_from_the_ground, "v", 5, 30, target("A.x + 10 step(A.x - 20) = 25"));
  EXPECT_TRUE(jump.found.empty());
  EXPECT_NE(jump.error.find("jumps"), std::string::npos) << jump.error;
  expect_found(solved(throw_from_the_ground, "v", 5, 30, target("1 / (A.x - 20) = 0.1")),
               {std::sqrt(30 * g / std::sin(1))});
}

TEST(Solve, GoesRoundRunsThatAreInvalidOrNeverHalt) {
  const std::string lifted = R"json("parameters": {"F": 20}, "bodies": [{"name": "A"}],
    "forces": [{"type": "custom", "body": "A", "y": "F"}], "halts": [{"when": "A.y = 2"}])json";
  // t = √(4 / (F/m − g)), and a heavy body never rises.
  const Solutions solutions = solved(lifted, "A.mass", 0, 10, target("t = 20"));
  expect_found(solutions, {20 / (g + 0.01)});
  EXPECT_EQ(solutions.notes.size(), 1);
}

TEST(Solve, FindsTheLeastSpeedThatReachesAHeight) {
  const std::string swing = R"json("parameters": {"v": 5},
    "bodies": [{"name": "A", "position": [0, -1], "velocity": ["v", 0]}],
    "constraints": [{"type": "rod", "between": [[0, 0], "A"]}], "halts": [{"when": "A.y = 0"}])json";
  expect_found(solved(swing, "v", 4, 8, target("A.speed = 0")), {std::sqrt(2 * g)}, 1e-8);
  expect_found(solved(swing, "v", 4, 8, {GoalKind::Minimum, "v"}), {std::sqrt(2 * g)}, 1e-8);
}

TEST(Solve, FindsTheLeastHeightThatClearsALoop) {
  expect_found(solved(loop, "h", 1.5, 3.5, {GoalKind::Threshold}), {2.5}, 1e-7);
}

TEST(Solve, AnswersAStretchOfSolutionsByItsEnd) {
  // A ball on a string of length 1 gets round from v² = 5g on. Slower, it halts where the string goes slack.
  const std::string whirl = R"json("parameters": {"v": 5},
    "bodies": [{"name": "A", "position": [0, -1], "velocity": ["v", 0]}],
    "constraints": [{"type": "cable", "name": "string", "through": [[0, 0], "A"]}],
    "halts": [{"on": "slack"}, {"when": "A.x = 0"}])json";
  for (const char* goal : {"string.tension > 1e-9", "string.tension = 0", "A.y = 1"}) {
    SCOPED_TRACE(goal);
    expect_found(solved(whirl, "v", 5, 9, target(goal)), {std::sqrt(5 * g)}, 1e-8);
  }
}

TEST(Solve, FindsTheFrictionThatJustHolds) {
  const std::string slope = R"json("bodies": [{"name": "A"}], "tracks": [{"name": "ramp", "y": "-x/2"}])json";
  const Solutions solutions = solved(slope, "ramp.friction.kinetic", 0, 1, target("A.x = 0"), {1.0});
  expect_found(solutions, {0.5}, 1e-8);
  EXPECT_EQ(solutions.notes, Texts{"The goal is met for every ramp.friction.kinetic from 0.5 to 1."});
}

TEST(Solve, FindsANarrowWindowOfAnInequality) {
  const double factor = std::sqrt(g / std::sin(1));
  expect_found(solved(throw_from_the_ground, "v", 1, 50, target("A.x > 25 && A.x < 25.001")),
               {5 * factor, std::sqrt(25.001) * factor});
}

TEST(Solve, VariesFieldsGravityAndTheEndTime) {
  expect_found(solved(throw_from_the_ground, "A.velocity.y", 1, 30, target("t = 3")), {1.5 * g});
  expect_found(solved(throw_from_the_ground, "g", 1, 30, target("t = 4")), {10 * std::sin(0.5)});
  expect_found(solved(oscillator, "k", 0.1, 2, target("A.x = 0"), {"k"}), {std::pow(pi / 2, 2.0 / 3)});
}

TEST(Solve, RefusesWhatItCannotUse) {
  EXPECT_THROW(solved(throw_from_the_ground, "v", 2, 1, target("A.x = 1")), InputError);
  EXPECT_THROW(solved(throw_from_the_ground, "w", 1, 2, target("A.x = 1")), InputError);
  EXPECT_THROW(solved(throw_from_the_ground, "v", 1, 2, target("A.x")), InputError);
  EXPECT_THROW(solved(throw_from_the_ground, "v", 1, 2, target("B.x = 1")), InputError);
}

}  // namespace
}  // namespace fb
