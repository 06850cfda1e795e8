#include "engine/support/trial.h"

namespace fb {
namespace {

Trial thrown_until(const std::string& halt) {
  return Trial(R"("bodies": [{"name": "A", "velocity": [3, 10]}], "halts": [)" + halt + "]");
}

TEST(Halts, OneThatHoldsAtTheStartWaitsUntilItHasBeenFalse) {
  for (const std::string condition : {"A.y = 0", "A.y <= 0", "A.y < 0", "0 >= A.y"}) {
    EXPECT_CLOSE(thrown_until(R"({"when": ")" + condition + "\"}").to_halt()("t"), 20 / g) << condition;
  }
}

TEST(Halts, ATimeIsHitExactly) { EXPECT_EQ(thrown_until(R"({"when": "t = 0.7"})").to_halt()("t"), 0.7); }

TEST(Halts, ATouchIsFoundAtItsTurningPoint) {
  EXPECT_CLOSE(thrown_until(R"({"when": "A.y = 50/g"})").to_halt()("t"), 10 / g);
  EXPECT_CLOSE(thrown_until(R"({"when": "A.speed = 3"})").to_halt()("t"), 10 / g);
}

TEST(Halts, ANearMissCountsOnlyWithinItsTolerance) {
  EXPECT_CLOSE(thrown_until(R"({"when": "A.y = 5.2", "tolerance": 0.2})").to_halt()("t"), 10 / g);
  EXPECT_EQ(thrown_until(R"({"when": "A.y = 5.2"})").to_failure(std::nullopt).kind, FailureKind::NeverHalts);
}

TEST(Halts, ABlockThatStopsShortOfItsHaltIsSaidToBeAtRest) {
  const auto failure_with = [](const std::string& friction) {
    return Trial(R"("bodies": [{"name": "A", "velocity": [1, 0]}], "halts": [{"when": "A.x = -1"}],
        "tracks": [{"y": "0", "friction": {"kinetic": )" +
                 friction + "}}]")
        .to_failure(std::nullopt)
        .message;
  };
  EXPECT_TRUE(failure_with("0.5").starts_with("Everything is left at rest")) << failure_with("0.5");
  EXPECT_EQ(failure_with("0").find("at rest"), std::string::npos);
}

TEST(Halts, ACrossingIsExactWhateverTheTolerance) {
  EXPECT_CLOSE(thrown_until(R"({"when": "A.x = 3", "tolerance": 0.5})").to_halt()("t"), 1);
}

TEST(Halts, CountAndTheFirstToFire) {
  EXPECT_CLOSE(thrown_until(R"({"when": "A.y = 2", "count": 2})").to_halt()("t"), (10 + std::sqrt(100 - 4 * g)) / g);
  Trial run = thrown_until(R"({"when": "A.x > 2"}, {"when": "A.x > 1"})");
  EXPECT_EQ(run.to_halt().simulation.halt(), 1U);
  EXPECT_CLOSE(run.to_halt()("A.x"), 2);
}

TEST(Halts, OneWithNoValueWarnsUntilItHasOne) {
  Trial run = thrown_until(R"json({"when": "sqrt(A.x - 3000) = 30"})json");
  ASSERT_EQ(run.until(1).simulation.warnings().size(), 1U);
  EXPECT_TRUE(run.simulation.warnings().front().starts_with("The condition sqrt(A.x - 3000) = 30 has had no value"));
  EXPECT_CLOSE(run.to_halt()("t"), 1300);
  EXPECT_TRUE(run.simulation.warnings().empty());
}

TEST(Halts, ConditionsCombine) {
  EXPECT_CLOSE(thrown_until(R"({"when": "A.y < 2 && A.vy < 0"})").to_halt()("t"), (10 + std::sqrt(100 - 4 * g)) / g);
  EXPECT_CLOSE(thrown_until(R"({"when": "A.x > 3 || A.y > 9"})").to_halt()("t"), 1);
}

TEST(Halts, WatchIntegrals) {
  EXPECT_CLOSE(thrown_until(R"({"when": "A.gravity.work = -2g"})").to_halt()("A.y"), 2);
  Trial upright(R"("bodies": [{"name": "A", "velocity": [0, 10]}], "halts": [{"when": "A.path = 7"}])");
  EXPECT_CLOSE(upright.to_halt()("A.y"), 100 / g - 7);
}

TEST(Halts, AJumpAcrossCountsAndShowsTheValuesBeforeIt) {
  Trial run(
      R"("bodies": [{"name": "A", "position": [0, 1]}], "tracks": [{"y": "0", "restitution": 0.5}], "halts": [{"when": "A.vy = 0"}])");
  EXPECT_CLOSE(run.to_halt()("A.vy"), -std::sqrt(2 * g));
  EXPECT_CLOSE(run.to_halt()("A.y"), 0.25);
}

TEST(Halts, FollowAPrescribedBody) {
  Trial run(
      R"json("bodies": [{"name": "A", "path": {"x": "cos(40t)", "y": "0"}}], "halts": [{"when": "A.x = 0", "count": 101}])json");
  EXPECT_CLOSE(run.to_halt()("t"), 100.5 * pi / 40);
}

TEST(Halts, RoundingErrorDoesNotArmOne) {
  Trial run(
      R"json("bodies": [{"name": "A", "position": ["cos(1)", "sin(1)"]}], "constraints": [{"type": "rod", "between": [[0, 0], "A"]}],
      "halts": [{"when": "hypot(A.x, A.y) = 1"}])json");
  run.until(10);
}

}  // namespace
}  // namespace fb
