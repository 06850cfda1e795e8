#include <boost/math/special_functions/ellint_1.hpp>

#include "engine/observe/track_shape.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

Trial on_track(const std::string& body, const std::string& track, const std::string& halt = "") {
  return Trial(R"("bodies": [{"name": "A", )" + body + R"(}], "tracks": [{"name": "T", )" + track +
               R"(}], "halts": [)" + halt + "]");
}
const std::string wire = R"("kind": "wire", "bodies": ["A"], )";

TEST(Tracks, ABeadStartsFromTheCuspOfACycloid) {
  Trial run =
      on_track(R"("position": [0, 0])", wire + R"json("x": "u - sin(u)", "y": "cos(u) - 1", "range": [0, "2pi"])json",
               R"({"when": "A.x = pi"})");
  EXPECT_CLOSE(run.to_halt()("t"), pi / std::sqrt(g));
}

TEST(Tracks, ABodyStartsFromTheVerticalRimOfABowl) {
  Trial run = on_track(R"("position": [-1, 0])", R"json("y": "-sqrt(1 - x^2)")json", R"({"when": "A.x = 0"})");
  EXPECT_CLOSE(run.to_halt()("t"), boost::math::ellint_1(std::sqrt(0.5)) / std::sqrt(g));
  EXPECT_CLOSE(run("A.normal"), 3 * g);
}

TEST(Tracks, ABeadRunsOffWhereItsFormulaEnds) {
  Trial run = on_track(R"("position": [0, 2], "velocity": [1, 0])", wire + R"json("y": "sqrt(4 - x^2)")json",
                       R"({"on": "leave"})");
  EXPECT_CLOSE(run.to_halt()("A.x"), 2);
  EXPECT_CLOSE(run("A.speed"), std::sqrt(1 + 4 * g));
}

TEST(Tracks, ADiscFollowsTheParallelCurve) {
  // Its centre is on a circle of radius 2.5, which it leaves where v² = g y.
  Trial run = on_track(R"("position": [0, 2.5], "velocity": [1, 0], "radius": 0.5)", R"json("y": "sqrt(4 - x^2)")json",
                       R"({"on": "leave"})");
  EXPECT_CLOSE(run.to_halt()("A.y"), (5 + 1 / g) / 3);
}

// With the rod along (c, s) and K = 1/m₂ + c²/m₁, N (K ± μ c s/m₁) = g (m₁ K + s²) has a root of either sign. Only the
// positive one is the limit of a stiff contact.
TEST(Tracks, ABeadThatCouldPressOnEitherSideTakesTheStableOne) {
  for (const std::string along : {"u", "-u"}) {
    Trial run(R"("bodies": [{"name": "A", "velocity": [1, 0]},
                            {"name": "B", "mass": 10, "position": [0.6, 0.8], "velocity": [1, 0]}],
      "constraints": [{"type": "rod", "between": ["A", "B"]}],
      "tracks": [{"kind": "wire", "bodies": ["A"], "friction": {"kinetic": 1.5}, "range": [-9, 9], "y": "0", "x": ")" +
              along + "\"}]");
    EXPECT_CLOSE(run("A.normal"), g * (0.46 + 0.64) / (0.46 + 0.72)) << along;
  }
}

TEST(Tracks, ASlowDiscRollsRoundAnEdgeThatAPointFliesOff) {
  const std::string table = R"("points": [[-2, 0], [0, 0], [0, -3]])";
  EXPECT_CLOSE(on_track(R"("position": [-1, 0.5], "velocity": [1, 0], "radius": 0.5)", table, R"({"on": "leave"})")
                   .to_halt()("A.y"),
               (1 + 1 / g) / 3);
  EXPECT_CLOSE(on_track(R"("position": [-1, 0], "velocity": [1, 0])", table, R"({"on": "leave"})").to_halt()("t"), 1);
}

TEST(Tracks, AKinkIsASharpCorner) {
  // Turning through 2·atan(½), whose cosine is 3/5, it keeps that share of its speed.
  Trial run = on_track(R"("position": [-2, 1])", R"json("y": "abs(x)/2")json", R"({"when": "A.speed = 0"})");
  EXPECT_CLOSE(run.to_halt()("A.y"), 0.36);
  Trial settled = on_track(R"("position": [-2, 1])", R"json("y": "abs(x)/2")json");
  EXPECT_CLOSE(settled.until(20)("A.normal.y"), g);
  EXPECT_CLOSE(settled("A.path"), std::sqrt(5) * (1 + 2 * 0.36 / 0.64));
}

TEST(Tracks, ABeadKeepsItsSpeedRoundACornerAndCanRestInOne) {
  EXPECT_CLOSE(on_track(R"("position": [-2, 1])", wire + R"json("y": "abs(x)/2")json", R"({"when": "A.speed = 0"})")
                   .to_halt()("A.x"),
               2);
  Trial rough = on_track(R"("position": [-1, 1])", wire + R"json("y": "abs(x)", "friction": {"kinetic": 0.5})json");
  EXPECT_CLOSE(rough.until(20)("A.friction.work"), -g);
  EXPECT_EQ(rough("A.speed"), 0);
}

// B comes level at 2 m/s, and the wire lets A leave only along a slope whose cosine is 4/5. With equal masses and
// e = 1, A's speed is 2 u cos / (1 + cos²).
TEST(Tracks, ABeadIsKnockedOutOfACornerEitherWay) {
  for (const int way : {1, -1}) {
    Trial run(R"("gravity": 0, "collisions": {}, "parameters": {"way": )" + std::to_string(way) + R"(},
        "bodies": [{"name": "A", "radius": 0.1},
                   {"name": "B", "radius": 0.1, "position": ["-way", 0], "velocity": ["2 way", 0]}],
        "forces": [{"type": "custom", "body": "A", "y": "-1"}],
        "tracks": [{"kind": "wire", "bodies": ["A"], "points": [[-4, 3], [0, 0], [4, 3]]}])");
    // Half a second later, having slowed at 3/5 m/s².
    EXPECT_CLOSE(run.until(0.9)("A.vx"), way * 0.8 * (3.2 / 1.64 - 0.6 * 0.5)) << way;
  }
}

// B is thrown along the level rod, and shares its momentum with A on a slope whose cosine is 4/5.
TEST(Tracks, ATiedBeadStartsOutOfACornerEitherWay) {
  for (const int way : {1, -1}) {
    Trial run(R"("gravity": 0, "parameters": {"way": )" + std::to_string(way) + R"(},
        "bodies": [{"name": "A"}, {"name": "B", "position": ["way", 0], "velocity": ["way", 0]}],
        "constraints": [{"type": "rod", "between": ["A", "B"]}],
        "tracks": [{"kind": "wire", "bodies": ["A"], "points": [[-4, 3], [0, 0], [4, 3]]}])");
    EXPECT_CLOSE(run("A.vy"), 0.6 * 0.8 / 1.64) << way;
  }
}

// The heavy bob drags the bead into the corner and holds it there, as the pivot of a pendulum.
TEST(Tracks, ALoadedBeadComesToRestInACorner) {
  Trial run(R"("bodies": [{"name": "A", "mass": 0.1, "position": [-0.05, 0.05]},
                          {"name": "B", "mass": 100, "position": [-0.05, -0.95], "velocity": [0.5, 0]}],
      "constraints": [{"type": "rod", "between": ["A", "B"]}],
      "tracks": [{"kind": "wire", "bodies": ["A"], "points": [[-1, 1], [0, 0], [1, 1]]}])");
  const double energy = run("world.energy");
  ASSERT_EQ(run.simulation.advance(3, 5000), Progress::Reached);
  EXPECT_CLOSE(run("hypot(A.x, A.y)"), 0);
  EXPECT_CLOSE(run("world.energy + world.impact_loss"), energy);
  EXPECT_CLOSE(run("rod1.tension"), run("100 (B.speed^2 - g B.y)"));
}

TEST(Tracks, ABodyPassesFromBehindAndThenLands) {
  Trial run = on_track(R"("position": [0, -1], "velocity": [0, 10])", R"("y": "0")", R"({"on": "land"})");
  EXPECT_CLOSE(run.to_halt()("A.vy"), -std::sqrt(100 - 2 * g));
  EXPECT_CLOSE(on_track(R"("position": [0, -1], "velocity": [0, 10])", R"("y": "0", "flip": true)", R"({"on": "land"})")
                   .to_halt()("A.vy"),
               std::sqrt(100 - 2 * g));
}

TEST(Tracks, ABodyKeepsToItsBranchOfALoop) {
  Trial loop = on_track(R"("velocity": [12, 0])",
                        R"json("x": "0.3u + sin(u)", "y": "1 - cos(u)", "range": [-1, 7])json", R"({"on": "leave"})");
  EXPECT_CLOSE(loop.to_halt()("A.x"), 2.1 + std::sin(7));
  EXPECT_CLOSE(loop("A.energy"), 72);
  Trial eight =
      on_track(R"("velocity": [1, -2], "gravity": false)",
               wire + R"json("x": "sin(u)", "y": "sin(2u)", "range": [0, "2pi"])json", R"({"when": "A.x = 0"})");
  EXPECT_CLOSE(eight.to_halt()("A.vy"), -2);
  EXPECT_CLOSE(eight("A.vx"), -1);
}

TEST(Tracks, ABodyPassesSmoothlyFromOneTrackToAnother) {
  Trial run(R"("bodies": [{"name": "A", "position": [-2, 1]}], "halts": [{"when": "A.x = 3"}],
      "tracks": [{"y": "x^2/4", "range": [-3, 0]}, {"name": "floor", "y": "0"}])");
  EXPECT_CLOSE(run.to_halt()("A.speed"), std::sqrt(2 * g));
  EXPECT_CLOSE(run("A.normal.floor"), g);
}

TEST(Tracks, ABodyTakesARampThatRisesSmoothlyFromTheFloor) {
  for (const std::string ramp : {"x^2/4", "x^3"}) {
    Trial run(R"("bodies": [{"name": "A", "position": [-2, 0], "velocity": [4, 0]}], "halts": [{"when": "A.speed = 0"}],
        "tracks": [{"name": "floor", "y": "0"}, {"range": [0, 3], "restitution": 1, "y": ")" +
              ramp + "\"}]");
    EXPECT_CLOSE(run.to_halt()("A.y"), 8 / g) << ramp;
    EXPECT_CLOSE(run.until(5)("A.vx"), -4) << ramp;
  }
}

TEST(Tracks, ADiscFallingAlongAWallIsTurnedByItsFillet) {
  Trial run = on_track(R"("position": [0.3, 3], "velocity": [-1, 0], "radius": 0.1)",
                       R"("points": [[0, 5], [0, 0], [9, 0]], "fillet": 0.5)", R"({"when": "A.x = 2"})");
  EXPECT_CLOSE(run.to_halt()("A.speed"), std::sqrt(2 * g * 2.9));
}

TEST(Tracks, ADiscWedgesInAValleyNarrowerThanItself) {
  // A circle of radius 1 rests in y = 2x² with its centre at 2 + 1/8.
  Trial run = on_track(R"("position": [0.1, 4], "radius": 1)", R"("y": "2x^2")");
  EXPECT_CLOSE(run.until(10)("A.y"), 2.125);
}

TEST(Tracks, AnEndlessCurveIsFollowedFarFromTheStart) {
  Trial run = on_track(R"("velocity": [20, 20])", wire + R"json("y": "sin(x)")json", R"({"when": "A.x = 100.5 pi"})");
  EXPECT_CLOSE(run.to_halt()("A.speed"), std::sqrt(800 - 2 * g));
}

TEST(Friction, BreaksAtTheStaticLimitAndSlidesAtTheKinetic) {
  Trial run(R"("bodies": [{"name": "A"}], "forces": [{"type": "custom", "body": "A", "x": "g t"}],
      "tracks": [{"y": "0", "friction": {"static": 0.5, "kinetic": 0.3}}], "halts": [{"on": "slip"}])");
  EXPECT_CLOSE(run.to_halt()("t"), 0.5);
  EXPECT_EQ(run("A.path"), 0);
  EXPECT_CLOSE(run.until(1.5)("A.vx"), g * (1 - 0.3));
}

// A rod of length 1 to the height y pulls the bead with T (√(1 − y²) − μ y), which no tension can keep up once
// y = 1 / √(1 + μ²).
TEST(Friction, StopsTheRunWhereADrivenBeadWedges) {
  Trial run(R"("gravity": 0, "constraints": [{"type": "rod", "between": ["A", "B"]}],
      "bodies": [{"name": "A", "position": [-0.8, 0]}, {"name": "B", "path": {"x": "0", "y": "0.6 + 0.1 t"}}],
      "tracks": [{"y": "0", "kind": "wire", "bodies": ["A"], "friction": {"kinetic": 0.5}}])");
  // x = −√(1 − y²), so x″ = y′² / |x|³.
  EXPECT_CLOSE(run.until(2)("A.ax"), 0.01 / std::pow(0.6, 3));
  EXPECT_CLOSE(run("rod1.tension"), run("A.ax") / (0.6 - 0.5 * 0.8));
  EXPECT_NE(run.to_failure(3.5).message.find("friction wedges"), std::string::npos);
  EXPECT_LT(run("B.y"), 1 / std::sqrt(1.25));
}

// The rod and the wire alone hold the bead still, so Coulomb's law is met however the rod leans within the cone.
TEST(Friction, ABeadPinnedByARodInsideTheConeBreaksNoLaw) {
  for (const std::string lean : {"-0.3", "-0.1", "0.1", "0.3"}) {
    Trial run(R"json("bodies": [{"name": "A"}], "forces": [{"type": "custom", "body": "A", "x": "20 sin(3t)"}],
        "tracks": [{"y": "0", "kind": "wire", "bodies": ["A"], "friction": {"static": 0.6, "kinetic": 0.4}}],
        "constraints": [{"type": "rod", "between": ["A", [)json" +
              lean + ", 1]]}]");
    EXPECT_NEAR(run.until(3)("A.x"), 0, 1e-12);
    EXPECT_EQ(run.simulation.warnings(), std::vector<std::string>()) << lean;
  }
}

TEST(Friction, TiedBlocksHoldUntilBothGiveWay) {
  Trial run(
      R"("bodies": [{"name": "A", "friction": {"static": 0.2, "kinetic": 0.1}}, {"name": "B", "position": [1, 0]}],
      "constraints": [{"type": "rod", "between": ["A", "B"]}], "forces": [{"type": "custom", "body": "B", "x": "g t"}],
      "tracks": [{"y": "0", "friction": {"static": 0.6, "kinetic": 0.3}}], "halts": [{"on": "slip"}])");
  EXPECT_CLOSE(run.to_halt()("t"), 0.8);
  EXPECT_CLOSE(run.until(1)("A.ax"), g * (1 - 0.4) / 2);
}

TEST(Friction, TiedBlocksStopTogether) {
  Trial run(
      R"("bodies": [{"name": "A", "velocity": [2, 0]}, {"name": "B", "position": [1, 0], "velocity": [2, 0], "friction": {"kinetic": 0.1}}],
      "constraints": [{"type": "rod", "between": ["A", "B"]}], "tracks": [{"y": "0", "friction": {"kinetic": 0.3}}])");
  EXPECT_CLOSE(run.until(100)("A.path"), 2 / (0.2 * g));
  EXPECT_EQ(run.events(), "stick stick");
}

TEST(Friction, ALadderStandsOnlyIfTheFloorIsRoughEnough) {
  // With its mass in its two ends it needs μ ≥ ½ · 3/4.
  const auto ladder = [](const std::string& friction) {
    return Trial(R"("bodies": [{"name": "top", "position": [0, 4]}, {"name": "foot", "position": [3, 0]}],
        "constraints": [{"type": "rod", "between": ["top", "foot"]}],
        "tracks": [{"y": "0", "friction": {"kinetic": )" +
                 friction + R"(}}, {"points": [[0, 6], [0, 0]]}])");
  };
  EXPECT_EQ(ladder("0.376").until(50)("foot.path"), 0);
  EXPECT_GT(ladder("0.374").until(2)("foot.path"), 1e-3);
}

TEST(Friction, OnAWireActsOnBothSides) {
  // Without gravity, v = v₀ e^(−μθ) round a ring.
  Trial run =
      on_track(R"("position": [1, 0], "velocity": [0, -2], "gravity": false)",
               wire + R"json("x": "cos(u)", "y": "sin(u)", "range": [0, "2pi"], "friction": {"kinetic": 0.2})json",
               R"({"when": "A.y = 0", "count": 2})");
  EXPECT_CLOSE(run.to_halt()("A.speed"), 2 * std::exp(-0.4 * pi));
}

TEST(Friction, ALandingTakesAtMostMuTimesTheNormalImpulse) {
  const std::string ground = R"("y": "0", "restitution": 0.5, "friction": {"static": 0.9, "kinetic": 0.2})";
  EXPECT_CLOSE(on_track(R"("position": [0, 1], "velocity": [5, -2], "gravity": false)", ground).until(1)("A.vx"),
               5 - 0.2 * 3);
  EXPECT_CLOSE(on_track(R"("position": [0, 1], "velocity": [0.5, -2], "gravity": false)", ground).until(1)("A.vx"), 0);
}

TEST(TrackShape, AnOutlineHasTheFrontOnItsLeft) {
  const auto system =
      compile(world_of(R"json("tracks": [{"x": "cos(u)", "y": "sin(u)", "range": [0, "2pi"], "flip": true}])json"));
  const auto lines = track_outline(*system, 0, {{-2, -2}, {2, 2}}, 1e-4);
  ASSERT_EQ(lines.size(), 1U);
  double area = 0;
  for (std::size_t i = 1; i < lines[0].size(); ++i) area += cross(lines[0][i - 1], lines[0][i]) / 2;
  EXPECT_NEAR(area, -pi, 2 * pi * 1e-4);
  EXPECT_LT(norm(nearest_on_track(*system, 0, {3, 4}, 5).value_or(TrackPoint{}).normal - Vec2{0.6, 0.8}), 1e-12);
}

TEST(Tracks, ABodyFliesOffAStepDown) {
  EXPECT_CLOSE(on_track(R"("position": [-1, 0], "velocity": [2, 0])", R"json("y": "-step(x)")json", R"({"on": "land"})")
                   .to_halt()("A.x"),
               2 * std::sqrt(2 / g));
}

// The bottom of y = x² has a radius of 1/2. A larger disc rests on both sides, with its centre at r² + 1/4.
TEST(Tracks, ADiscThatIsBarelyTooLargeForAHollowComesToRestAcrossIt) {
  for (const double radius : {0.501, 0.505, 0.51, 0.53, 0.6}) {
    for (const double middle : {0.0, 0.13, -0.41, 0.77}) {
      nlohmann::json file{{"parameters", {{"c", middle}}}};
      file["tracks"].push_back({{"y", "(x - c)^2"}, {"restitution", 0.3}});
      file["bodies"].push_back({{"name", "A"}, {"radius", radius}, {"position", {middle + 0.2, 1}}});
      file["forces"].push_back({{"type", "drag"}, {"body", "A"}, {"linear", 2}});
      Trial run(world_from(file));
      EXPECT_NEAR(run.until(20)("A.x"), middle, 1e-9) << radius;
      EXPECT_CLOSE(run("A.y"), radius * radius + 0.25) << middle;
    }
  }
}

}  // namespace
}  // namespace fb
