#include "engine/support/trial.h"

namespace fb {
namespace {

TEST(Actions, AJoinedCableTakesItsLengthThenAndCatchesWithoutABounce) {
  Trial trial = trial_of(R"("bodies": [{"name": "A", "mass": 2, "position": [0, -1]}],
    "constraints": [{"type": "cable", "name": "C", "through": [[0, 0], "A"], "enabled": false}],
    "actions": [{"when": "A.y = -3", "join": "C"}])");
  EXPECT_CLOSE(trial.until(2)("A.y"), -3);
  EXPECT_CLOSE(trial("C.tension"), 2 * g);
  EXPECT_CLOSE(trial("world.impact_loss"), 4 * g);
  EXPECT_CLOSE(trial("A.C.impulse"), 2 * g * 2);
}

TEST(Actions, AJoinedRodKeepsAngularMomentum) {
  Trial trial = trial_of(R"("gravity": 0, "bodies": [{"name": "A", "position": [0, 3], "velocity": [2, 0]}],
    "constraints": [{"type": "rod", "name": "R", "between": [[0, 0], "A"], "enabled": false}],
    "actions": [{"when": "t = 2", "join": "R"}])");
  EXPECT_CLOSE(trial.until(9)("A.speed"), 2 * 3 / 5.0);
  EXPECT_CLOSE(trial("hypot(A.x, A.y)"), 5);
}

TEST(Actions, AStringThatCatchesOnAPegShortensTheSwing) {
  Trial trial = trial_of(R"("bodies": [{"name": "A", "position": {"from": [0, 0], "distance": 2, "angle": "-120°"}}],
    "constraints": [{"type": "cable", "name": "long", "through": [[0, 0], "A"]},
                    {"type": "cable", "name": "short", "through": [[0, -1], "A"], "enabled": false}],
    "actions": [{"when": "A.x = 0", "cut": "long", "join": "short"}], "halts": [{"when": "A.vx = 0"}])");
  EXPECT_CLOSE(trial.to_halt()("A.dy"), 0);
  EXPECT_CLOSE(trial("world.impact_loss"), 0);
  EXPECT_CLOSE(trial("hypot(A.x, A.y + 1)"), 1);
}

TEST(Actions, ACutSpringKeepsTheWorkThatItDid) {
  Trial trial = trial_of(R"("gravity": 0, "bodies": [{"name": "A", "position": [3, 0]}],
    "forces": [{"type": "spring", "name": "S", "between": [[0, 0], "A"], "stiffness": 4, "length": 2}],
    "actions": [{"when": "A.x = 2", "cut": "S"}])");
  EXPECT_CLOSE(trial.until(5)("A.vx"), -2);
  EXPECT_CLOSE(trial("A.S.work"), 2);
  EXPECT_CLOSE(trial("A.S"), 0);
}

TEST(Actions, FrictionCanBeSetUnderABodyAtRest) {
  Trial trial = trial_of(R"("parameters": {"mu": 1}, "bodies": [{"name": "A", "position": {"on": "T", "along": 9}}],
    "tracks": [{"name": "T", "points": [[0, 0], [8, 6]], "friction": {"static": "mu", "kinetic": "mu"}}],
    "actions": [{"when": "t = 1", "set": {"mu": 0.25}}])");
  EXPECT_CLOSE(trial.until(2)("A.speed"), g * (0.6 - 0.25 * 0.8));
}

TEST(Actions, APathOfAccelerationsGoesOnFromWhereItIs) {
  Trial trial = trial_of(R"("parameters": {"a": 2}, "bodies": [{"name": "lift", "path": {"ax": 0, "ay": "a"}}],
    "actions": [{"when": "t = 3", "set": {"a": -1}}])");
  EXPECT_CLOSE(trial.until(5)("lift.vy"), 4);
  EXPECT_CLOSE(trial("lift.y"), 9 + 12 - 2);
}

TEST(Actions, AllFormulasOfASetAreReadFirst) {
  Trial trial = trial_of(R"("gravity": 0,
    "bodies": [{"name": "A", "velocity": [1, 0]}, {"name": "B", "velocity": [5, 0]}],
    "actions": [{"when": "t = 1", "set": {"A.vx": "B.vx", "B.vx": "A.vx"}}])");
  EXPECT_CLOSE(trial.until(2)("A.vx"), 5);
  EXPECT_CLOSE(trial("B.vx"), 1);
}

TEST(Actions, ARodAnswersAKick) {
  Trial trial = trial_of(R"("gravity": 0, "bodies": [{"name": "A", "mass": 2, "position": [0, -1]}],
    "constraints": [{"type": "rod", "name": "R", "between": [[0, 0], "A"]}],
    "actions": [{"name": "blow", "when": "t = 1", "kick": {"body": "A", "impulse": [6, -8]}}])",
                         {"after(blow, A.R.impulse.y)"});
  EXPECT_CLOSE(trial.until(1.5)("A.speed"), 3);
  EXPECT_CLOSE(trial("after(blow, A.R.impulse.y)"), 8);
}

// The floor takes the downward recoil, so the shell has more of the energy than in free space.
TEST(Actions, AGunRecoilsAlongTheFloor) {
  Trial trial = trial_of(R"("bodies": [{"name": "gun", "mass": 9}, {"name": "shell"}],
    "tracks": [{"y": 0, "bodies": ["gun"]}], "actions": [{"name": "fire", "when": "t = 0",
      "burst": {"between": ["gun", "shell"], "angle": "60°", "energy": 100}}])",
                         {"after(fire, gun.vy)"});
  const double impulse = std::sqrt(200 / (1 + 0.25 / 9));
  EXPECT_CLOSE(trial.until(0.5)("shell.vx"), impulse / 2);
  EXPECT_CLOSE(trial("gun.vx"), -impulse / 2 / 9);
  EXPECT_CLOSE(trial("gun.y"), 0);
}

TEST(Actions, FireEveryTimeOrOnlyAtTheirCount) {
  const std::string ticking = R"j("gravity": 0, "bodies": [{"name": "A"}],
    "actions": [{"when": "sin(pi t) = 0", "kick": {"body": "A", "impulse": [1, 0]})j";
  EXPECT_CLOSE(trial_of(ticking + R"(, "count": 3}])").until(5.5)("A.x"), 2.5);
  EXPECT_CLOSE(trial_of(ticking + "}]").until(5.5)("A.vx"), 5);
}

TEST(Actions, ARocketsThrottleCanBeSet) {
  Trial trial = trial_of(R"("gravity": 0, "parameters": {"r": 1}, "bodies": [{"name": "A", "mass": 10}],
    "forces": [{"type": "rocket", "body": "A", "rate": "r", "exhaust": 100, "fuel": 6, "angle": 0}],
    "actions": [{"when": "t = 2", "set": {"r": 2}}])");
  EXPECT_CLOSE(trial.until(3)("A.vx"), 100 * std::log(10.0 / 6));
  EXPECT_CLOSE(trial.until(9)("A.vx"), 100 * std::log(10.0 / 4));
}

TEST(Actions, GoingBackGivesTheSameRun) {
  Trial trial = trial_of(R"j("parameters": {"k": 5}, "bodies": [{"name": "A", "position": [1, -1]}],
    "forces": [{"type": "spring", "between": [[2, 0], "A"], "stiffness": "k"}],
    "constraints": [{"type": "rod", "name": "R", "between": [[0, 0], "A"]}],
    "actions": [{"when": "sin(3t) = 0", "set": {"k": "k + 1"}}, {"when": "t = 2.5", "cut": "R"}])j",
                         {"highest(A.speed)"});
  std::vector<Checkpoint> stops;
  for (const double time : {0.5, 1.5, 3.0}) stops.push_back(trial.until(time).simulation.checkpoint());
  const std::string sum = "A.x + A.vy + A.path + k + highest(A.speed)";
  const double first = trial.until(5)(sum);
  for (const Checkpoint& stop : stops) {
    trial.simulation.restore(stop);
    EXPECT_EQ(trial.until(5)(sum), first);
  }
}

TEST(Actions, ThoseThatNeverEndStopTheRunAndAreNamed) {
  Trial trial = trial_of(R"("gravity": 0, "bodies": [{"name": "A", "velocity": [1, 0]}],
    "actions": [{"name": "begin", "when": "t = 1", "set": {"A.vx": -1}},
                {"name": "forth", "when": "A.vx < 0", "set": {"A.vx": 1}},
                {"name": "back", "when": "A.vx > 0.5", "set": {"A.vx": -1}}])");
  const std::string message = trial.to_failure(2).message;
  EXPECT_NE(message.find("forth"), std::string::npos) << message;
  EXPECT_NE(message.find("back"), std::string::npos) << message;
}

TEST(Actions, ThoseThatCrowdToAnInstantStopTheRunJustBeforeIt) {
  Trial trial = trial_of(R"("gravity": 2, "bodies": [{"name": "A", "position": [0, 1]}],
    "actions": [{"name": "bounce", "when": "A.y = 0", "set": {"A.vy": "-A.vy/2"}}])");
  EXPECT_NE(trial.to_failure(5).message.find("bounce"), std::string::npos);
  // The flights take 1 + 1 + 1/2 + … = 3 s. It stops at a bounce, 2^-n before that.
  const double halvings = -std::log2(3 - trial.simulation.time());
  EXPECT_GT(halvings, 5);
  EXPECT_NEAR(halvings, std::round(halvings), 1e-6);
}

// Its bounces die away within 9 s of the drop. However they do, it must not fall through without a word.
TEST(Actions, ABounceThatIsTooLowToSeeIsNotLostInSilence) {
  for (const std::string when : {"A.y = 0", "A.y < 0"}) {
    for (const double restitution : {0.001, 0.02, 0.3, 0.8}) {
      for (const double drop : {0.0, 1000.0}) {
        nlohmann::json file = nlohmann::json::parse(R"({"freebody": 2, "gravity": 0,
            "bodies": [{"name": "A", "position": [0, 1]}], "forces": [{"type": "custom", "body": "A", "y": -2}]})");
        file["forces"][0]["from"] = drop;
        file["parameters"]["keep"] = restitution;
        file["actions"].push_back({{"name", "bounce"}, {"when", when}, {"set", {{"A.vy", "-keep A.vy"}}}});
        Trial trial(parse_world(file.dump()));
        EXPECT_TRUE(trial.until(drop + 1 + restitution).simulation.warnings().empty());
        const RunEnd end = run_to_end(trial.simulation, drop + 1000);
        std::vector<std::string> told = trial.simulation.warnings();
        if (end.failure) told.push_back(end.failure->message);
        ASSERT_EQ(told.size(), 1) << when << " " << restitution << " " << drop;
        EXPECT_NE(told.front().find("give a track a restitution"), std::string::npos);
      }
    }
  }
}

TEST(Actions, RefuseWhatTheyCannotDo) {
  const std::string world = R"("parameters": {"m": 1}, "bodies": [{"name": "A", "mass": "m"}],
                               "actions": [{"when": "t = 1", )";
  EXPECT_TRUE(is_refused(world + R"("cut": "rope"}])", {"cut", "rope"}));
  EXPECT_TRUE(is_refused(world + R"("set": {"n": 1}}])", {"set", "n"}));
  EXPECT_TRUE(is_refused(world + R"("set": {"m": 2}}])", {"m", "mass"}));
  EXPECT_TRUE(is_refused(world + R"("kick": {"body": "B", "impulse": [1, 0]}}])", {"kick", "B"}));
}

}  // namespace
}  // namespace fb
