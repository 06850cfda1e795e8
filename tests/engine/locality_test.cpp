// No answer depends on where the origin is, on what is far away, or on a mass ratio.
#include "engine/support/trial.h"
#include "formula/text.h"

namespace fb {
namespace {

using nlohmann::json;

// A ball dropped from a height h with restitution e comes to rest at t = √(2h/g) (1 + e) / (1 − e).
json dropped_ball(double origin, double height) {
  json file;
  file["bodies"].push_back({{"name", "A"}, {"position", {origin, origin + height}}});
  file["tracks"].push_back({{"points", {{origin - 1, origin}, {origin + 1, origin}}}, {"restitution", 0.5}});
  file["halts"].push_back({{"on", "land"}, {"of", "A"}, {"count", 8}});
  return file;
}

double eighth_landing(double height) { return std::sqrt(2 * height / g) * (3 - std::pow(0.5, 6)); }

TEST(Locality, BouncesAreTheSameAKilometreAway) {
  EXPECT_CLOSE(Trial(world_from(dropped_ball(1000, 0.5))).to_halt()("t"), eighth_landing(0.5));
}

TEST(Locality, AFarAndFastBodyClosesNoGapAndEndsNoBounce) {
  for (const double distance : {1e6, 4e8, 1e30}) {
    json file = dropped_ball(0, 1e-4);
    file["bodies"].push_back({{"position", {distance, 5}}, {"velocity", {1e6, 0}}});
    Trial run(world_from(file));
    EXPECT_NEAR(run.to_halt()("t") / eighth_landing(1e-4), 1, 1e-10) << distance;
    EXPECT_EQ(run.simulation.warnings(), std::vector<std::string>());
  }
}

TEST(Locality, SmallDiscsCollideInAnEnormousWorld) {
  Trial run(
      R"("gravity": 0, "collisions": {"restitution": 1}, "bodies": [{"name": "A", "radius": 0.1, "velocity": [1, 0]},
      {"name": "B", "radius": 0.1, "position": [1, 0]}, {"radius": 0.1, "position": [0, 1e30]}])");
  EXPECT_CLOSE(run.until(2)("A.x"), 0.8);
  EXPECT_CLOSE(run("B.x"), 2.2);
}

// It comes back after t = 2 m v / F.
TEST(Locality, AWorldWithNoSizeSetsNoScale) {
  Trial run(R"("gravity": 0, "bodies": [{"name": "A", "velocity": [1e5, 1e5], "mass": 9.1e-31}],
      "forces": [{"type": "custom", "body": "A", "y": "-1.6e-14"}], "halts": [{"when": "A.y = 0"}])");
  EXPECT_NEAR(run.to_halt()("t") / (2 * 9.1e-31 * 1e5 / 1.6e-14), 1, 1e-10);
}

// x″ + 100 x = −sin Ωt from rest, whose force starts at sin π.
TEST(Locality, AForceThatStartsAtRoundingErrorSetsNoScale) {
  Trial run(
      R"("gravity": 0, "bodies": [{"name": "A"}], "forces": [{"type": "spring", "between": [[-2, 0], "A"], "stiffness": 100},
      {"type": "periodic", "body": "A", "amplitude": [1, 0], "frequency": 1, "phase": ["180°", 0]}])");
  const double drive = 2 * pi;
  const double time = 300.25;
  EXPECT_NEAR(run.until(time)("A.x"),
              -(std::sin(drive * time) - drive / 10 * std::sin(10 * time)) / (100 - drive * drive), 1e-10);
}

// The ropes to (−1, 1) and (2, 1) from the knot hold W with tensions (2√2 / 3) W and (√5 / 3) W.
TEST(MassRatios, AKnotOfAlmostNoMassJoinsThreeRopes) {
  for (const double mass : {1e-6, 1e-9, 1e-10, 1e-11, 1e-12, 1e-15}) {
    Trial run(R"("bodies": [{"name": "K", "position": [0, -1], "mass": )" + exact_text(mass) +
              R"(}, {"name": "L", "position": [0, -2], "mass": 10}],
        "constraints": [{"type": "cable", "name": "a", "through": [[-1, 0], "K"]}, {"type": "cable", "name": "b", "through": [[2, 0], "K"]},
        {"type": "cable", "name": "c", "through": ["K", "L"]}])");
    EXPECT_CLOSE(run.until(1)("c.tension"), 10 * g) << mass;
    EXPECT_CLOSE(run("a.tension"), (10 + mass) * g * 2 * std::sqrt(2) / 3) << mass;
    EXPECT_CLOSE(run("b.tension"), (10 + mass) * g * std::sqrt(5) / 3) << mass;
  }
}

// Launched with v² = 3.5 g ℓ, it goes slack 30° above the horizontal.
TEST(MassRatios, ALightStoneSwingsFromAHeavyHook) {
  for (const double mass : {1e8, 1e10, 1e12}) {
    Trial run(
        R"json("bodies": [{"name": "C", "position": [0, -2], "velocity": ["sqrt(3.5 g)", 0]}, {"name": "H", "position": [0, -1], "mass": )json" +
        exact_text(mass) + R"(}],
        "constraints": [{"type": "cable", "through": [[-1, 0], "H"]}, {"type": "cable", "through": [[1, 0], "H"]},
        {"type": "cable", "name": "string", "through": ["H", "C"]}], "halts": [{"on": "slack", "of": "string"}])");
    EXPECT_CLOSE(run.to_halt()("C.y"), -0.5) << mass;
  }
}

TEST(MassRatios, AHeavyDiscRestsOnALightOne) {
  for (const double mass : {1e6, 1e10, 1e12}) {
    Trial run(
        R"("tracks": [{"name": "floor", "y": "0"}], "collisions": {"restitution": 0}, "bodies": [{"name": "A", "position": [0, 0.1], "radius": 0.1},
        {"name": "B", "position": [0, 0.5], "radius": 0.1, "mass": )" +
        exact_text(mass) + "}]");
    EXPECT_CLOSE(run.until(1)("B.y"), 0.3) << mass;
    EXPECT_CLOSE(run("A.normal.floor"), (mass + 1) * g) << mass;
  }
}

}  // namespace
}  // namespace fb
