#include "engine/support/trial.h"

namespace fb {
namespace {

std::string slope_with(const std::string& bodies, double angle) {
  return R"j("parameters": {"theta": )j" + nlohmann::json(angle).dump() + R"j(}, "bodies": [)j" + bodies + R"j(],
    "tracks": [{"name": "ramp", "points": [[0, 0], ["5cos(theta)", "5sin(theta)"]], "bodies": ["A"]}])j";
}

TEST(Placing, ABodyTouchesItsSlopeAtEveryAngle) {
  for (const double angle : {0.0, 0.3, 1.2}) {
    Trial trial =
        trial_of(slope_with(R"({"name": "A", "radius": 0.2, "position": {"on": "ramp", "along": 3}})", angle));
    EXPECT_CLOSE(trial("A.x"), 3 * std::cos(angle) - 0.2 * std::sin(angle));
    EXPECT_CLOSE(trial("A.y"), 3 * std::sin(angle) + 0.2 * std::cos(angle));
    EXPECT_CLOSE(trial.until(0.5)("A.speed"), 0.5 * g * std::sin(angle));
  }
}

TEST(Placing, ABoxLiesFlat) {
  Trial trial = trial_of(
      slope_with(R"({"name": "A", "shape": "box", "size": [1, 0.4], "position": {"on": "ramp", "y": 1}})", 0.4));
  EXPECT_CLOSE(trial("A.angle"), 0.4);
  EXPECT_CLOSE(trial("A.y"), 1 + 0.2 * std::cos(0.4));
  EXPECT_CLOSE(trial.until(0.3)("A.normal"), g * std::cos(0.4));
  EXPECT_EQ(trial.events(), "");
}

TEST(Placing, ABoxInABowlRestsOnBothCorners) {
  Trial trial =
      trial_of(R"("bodies": [{"name": "A", "shape": "box", "size": [1.2, 0.4], "position": {"on": "T", "x": 0}}],
    "tracks": [{"name": "T", "arc": {"center": [0, 0], "radius": 1, "from": "-180°", "to": 0}}])");
  EXPECT_CLOSE(trial.until(1)("A.y"), -0.8 + 0.2);
  EXPECT_EQ(trial.events(), "");
}

TEST(Placing, ASpeedIsAlongTheTrackAndMayRoll) {
  Trial trial = trial_of(R"("bodies": [{"name": "A", "shape": "disc", "radius": 0.25,
      "position": {"on": "T", "along": 1}, "velocity": {"speed": 3, "rolling": true}}],
    "tracks": [{"name": "T", "points": [[0, 0], [8, 6]], "friction": {"static": 1, "kinetic": 1}}],
    "halts": [{"when": "A.vx = 0"}])");
  EXPECT_CLOSE(trial("A.omega"), -12);
  EXPECT_CLOSE(trial.to_halt()("A.dy"), 0.75 * 9 / g);
}

TEST(Placing, ARopeOverAHeavyPulleyIsParallelAndPlumb) {
  Trial trial = trial_of(slope_with(R"(
      {"name": "A", "mass": 2, "radius": 0.3, "position": {"on": "ramp", "along": 1}},
      {"name": "P", "shape": "disc", "radius": 0.1, "mass": 4, "position": {"on": "ramp", "along": "end", "level": "A"}},
      {"name": "H", "fixed": true, "position": {"from": "P", "distance": 0}},
      {"name": "B", "mass": 3, "position": {"from": "P", "distance": 0.5}})",
                                    0.5) +
                         R"(, "constraints": [{"type": "pin", "between": ["P", "H"]},
      {"type": "cable", "through": ["A", {"rim": "P", "turn": "clockwise"}, "B"]}])");
  EXPECT_CLOSE(trial.until(0.5)("B.ay"), -g * (3 - 2 * std::sin(0.5)) / 7);
  EXPECT_CLOSE(trial("B.dx"), 0);
  EXPECT_CLOSE(trial("A.normal"), 2 * g * std::cos(0.5));
}

TEST(Placing, OnePlacingMayWaitForALaterOne) {
  const Trial trial = trial_of(R"j("bodies": [{"name": "B", "position": {"from": "A", "distance": 2}},
    {"name": "A", "position": {"from": [1, 1], "distance": 5, "angle": "atan(3/4)"}}])j");
  EXPECT_CLOSE(trial("B.x"), 5);
  EXPECT_CLOSE(trial("B.y"), 2);
}

TEST(Placing, ABodyLiftsOffADomeAtTwoThirdsOfItsHeight) {
  Trial trial = trial_of(R"("bodies": [{"name": "A", "position": {"on": "T", "x": 0}, "velocity": {"speed": 1}}],
    "tracks": [{"name": "T", "arc": {"center": [0, 0], "radius": 3, "from": "180°", "to": 0}}],
    "halts": [{"on": "lift_off"}])");
  EXPECT_CLOSE(trial.to_halt()("A.y"), 2 + 1 / (3 * g));
}

TEST(Placing, APointThrownDownFromAnEdgeClearsItButNotAHollowCorner) {
  const auto thrown = [](int degrees, const std::string& points) {
    return trial_of(R"("bodies": [{"name": "A", "position": [0, 10], "velocity": {"speed": 10, "angle": ")" +
                    std::to_string(degrees) + R"(°"}}], "tracks": [{"points": )" + points + "}]");
  };
  for (const int degrees : {-5, -30, -60, -89}) {
    for (const char* points : {"[[-5, 10], [0, 10], [0, 0]]", "[[-5, 10], [0, 10]]"})
      EXPECT_CLOSE(thrown(degrees, points).until(0.2)("A.vy"), 10 * std::sin(degrees * pi / 180) - 0.2 * g) << degrees;
  }
  EXPECT_CLOSE(thrown(-90, "[[-5, 15], [0, 10], [5, 15]]").until(0.2)("A.y"), 10);
  EXPECT_CLOSE(thrown(-120, "[[-5, 10], [0, 10], [0, 0]]").until(0.2)("A.y"), 10);
}

TEST(Placing, ASeamIsNoLiftOff) {
  Trial trial = trial_of(R"("bodies": [{"name": "A", "position": {"on": "L", "along": 0.5}, "velocity": {"speed": 2}}],
    "tracks": [{"name": "L", "points": [[0, 0], [1, 0]]}, {"name": "R", "points": [[1, 0], [4, 0]]}],
    "halts": [{"on": "lift_off"}])");
  EXPECT_CLOSE(trial.to_halt()("A.x"), 4);
}

// With continuous curvature, the normal force does not jump at a point of the spline.
TEST(Placing, ASplinePassesSmoothlyThroughItsPoints) {
  const std::string world = R"("bodies": [{"name": "A", "position": {"on": "T", "along": 0}}],
    "tracks": [{"name": "T", "kind": "wire", "spline": true, "points": [[0, 4], [1, 2], [3, 1], [6, 1.5]]}],)";
  const auto at_x = [&](const std::string& x) {
    Trial trial = trial_of(world + R"("halts": [{"when": "A.x = )" + x + R"("}])");
    trial.to_halt();
    return trial;
  };
  EXPECT_CLOSE(at_x("3")("A.y"), 1);
  EXPECT_CLOSE(at_x("3")("A.speed"), std::sqrt(6 * g));
  EXPECT_NEAR(at_x("3 - 1e-7")("A.normal"), at_x("3 + 1e-7")("A.normal"), 1e-4);
}

TEST(Placing, RefusesWhatCannotBePlaced) {
  EXPECT_TRUE(is_refused(R"("bodies": [{"name": "A", "position": {"from": "B", "distance": 1}},
                                       {"name": "B", "position": {"from": "A", "distance": 1}}])",
                         {"A", "B", "circle"}));
  EXPECT_TRUE(is_refused(slope_with(R"({"name": "A", "position": {"on": "ramp", "along": 6}})", 1), {"along", "ramp"}));
  EXPECT_TRUE(is_refused(slope_with(R"({"name": "A", "position": {"on": "ramp", "y": 6}})", 1), {"y", "ramp"}));
  EXPECT_TRUE(is_refused(slope_with(R"({"name": "A", "position": {"on": "rump", "along": 1}})", 1), {"rump"}));
  EXPECT_TRUE(is_refused(R"("bodies": [{"name": "A", "velocity": {"speed": 1}}])", {"angle"}));
}

}  // namespace
}  // namespace fb
