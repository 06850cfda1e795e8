#include <nlohmann/json.hpp>

#include "engine/support/trial.h"

namespace fb {
namespace {

TEST(Collisions, ABallThatHitsTwoAtOnceKeepsTheSymmetry) {
  Trial run(
      R"json("gravity": 0, "collisions": {}, "bodies": [{"name": "A", "position": [-5, 0], "velocity": [5, 0], "radius": 1},
      {"name": "B", "position": [0, 1], "radius": 1}, {"name": "C", "position": [0, -1], "radius": 1}])json");
  EXPECT_CLOSE(run.until(2)("A.vx"), -1);
  EXPECT_CLOSE(run("B.vx"), 3);
  EXPECT_CLOSE(run("B.vy + C.vy"), 0);
}

TEST(Collisions, BarePointsPassThroughEachOtherWithAWarning) {
  Trial run(R"("gravity": 0, "collisions": {}, "bodies": [{"name": "A", "velocity": [1, 0]}, {"position": [1, 0]}])");
  EXPECT_CLOSE(run.until(2)("A.x"), 2);
  ASSERT_EQ(run.simulation.warnings().size(), 1U);
  EXPECT_TRUE(run.simulation.warnings().front().starts_with("Collisions are on, but no body has a radius"));
}

TEST(Collisions, APlasticHitCarriesAWholeRow) {
  Trial run(
      R"("gravity": 0, "collisions": {"restitution": 0}, "bodies": [{"name": "A", "position": [-2, 0], "velocity": [3, 0], "radius": 0.5},
      {"name": "B", "radius": 0.5}, {"name": "C", "position": [1, 0], "radius": 0.5}])");
  EXPECT_CLOSE(run.until(2)("C.vx"), 1);
  EXPECT_CLOSE(run("world.impact_loss"), 3);
}

TEST(Collisions, OneThatStartsTouchingIsAnEvent) {
  Trial run(
      R"("gravity": 0, "collisions": {}, "bodies": [{"name": "A", "velocity": [3, 0], "radius": 0.5}, {"name": "B", "position": [1, 0], "radius": 0.5}])");
  EXPECT_CLOSE(run("A.vx"), 3);
  EXPECT_CLOSE(run.until(1)("B.x"), 4);
  EXPECT_EQ(run("world.impacts"), 1);
}

TEST(Collisions, APrescribedBatIsInfinitelyHeavy) {
  Trial run(
      R"("gravity": 0, "collisions": {"restitution": 0.5}, "bodies": [{"name": "bat", "path": {"x": "2t - 3", "y": "0"}, "radius": 0.5},
      {"name": "ball", "radius": 0.5}], "halts": [{"on": "collide", "of": "ball"}])");
  EXPECT_CLOSE(run.to_halt()("t"), 1);
  EXPECT_CLOSE(run.until(2)("ball.vx"), 3);
}

TEST(Collisions, ABlockLeavesAVibratingTable) {
  // The table's downward acceleration 2 g sin(ωt) reaches g at ωt = π/6.
  Trial run(
      R"json("collisions": {"restitution": 0}, "bodies": [{"name": "L", "path": {"x": "-1", "y": "2g sin(10t)/100"}},
      {"name": "R", "path": {"x": "1", "y": "2g sin(10t)/100"}}, {"name": "A", "velocity": [0, "g/5"]}],
      "constraints": [{"type": "rod", "between": ["L", "R"], "solid": true}], "halts": [{"on": "leave", "of": "A"}])json");
  EXPECT_CLOSE(run.to_halt()("t"), pi / 60);
}

TEST(Collisions, ABlockSlidesOnAFreeWedge) {
  // On a smooth 45° wedge of mass M: a = m g sin·cos / (M + m sin²).
  Trial run(
      R"("collisions": {"restitution": 0}, "tracks": [{"y": "0"}], "bodies": [{"name": "P"}, {"name": "Q", "position": [2, 0]},
      {"name": "S", "position": [0, 2]}, {"name": "A", "position": [0.5, 1.5]}], "constraints": [{"type": "rod", "between": ["P", "Q"]},
      {"type": "rod", "between": ["P", "S"]}, {"type": "rod", "between": ["S", "Q"], "solid": true}])");
  EXPECT_CLOSE(run.until(0.3)("P.ax"), -g / 7);
}

TEST(Collisions, ABeadIsFlungAlongARotatingBar) {
  // r = cosh ωt, and the bar pushes with 2 m ω r′.
  Trial run(
      R"json("gravity": 0, "collisions": {"restitution": 0}, "bodies": [{"name": "tip", "path": {"x": "9cos(t)", "y": "9sin(t)"}},
      {"name": "A", "position": [1, 0], "velocity": [0, 1]}], "forces": [{"type": "custom", "body": "A", "y": "-1", "until": 1e-14}],
      "constraints": [{"type": "rod", "name": "bar", "between": [[0, 0], "tip"], "solid": true}])json");
  EXPECT_CLOSE(run.until(2)("hypot(A.x, A.y)"), std::cosh(2));
  EXPECT_CLOSE(run("A.normal.bar"), 2 * std::sinh(2));
}

TEST(Collisions, OnlySolidsAreHitWhenBodiesAreOff) {
  Trial run(
      R"("gravity": 0, "collisions": {"bodies": false}, "bodies": [{"name": "A", "velocity": [1, 0], "radius": 0.25}, {"name": "B", "position": [1, 0], "radius": 0.25}],
      "forces": [{"type": "spring", "between": [[3, -1], [3, 1]], "stiffness": 1, "solid": true, "contact": {"restitution": 0.5}}])");
  EXPECT_CLOSE(run.until(4)("A.x"), 2.75 - 1.25 / 2);
  EXPECT_EQ(run("B.speed"), 0);
}

TEST(Collisions, APyramidStandsByFriction) {
  Trial run(R"json("collisions": {"friction": 0.5}, "tracks": [{"y": "0", "friction": {"kinetic": 0.5}}], "bodies": [
      {"name": "L", "position": [-1, 1], "radius": 1}, {"name": "R", "position": [1, 1], "radius": 1},
      {"name": "top", "position": [0, "1 + sqrt(3)"], "radius": 1}])json");
  EXPECT_LT(run.until(100)("top.path"), 1e-12);
  EXPECT_CLOSE(run("top.normal.y + top.friction.y"), g);
}

TEST(SoftModel, SinksToItsWeightAndNeverPulls) {
  Trial resting(
      R"("collisions": {"model": "soft", "stiffness": 1000, "damping": 40}, "tracks": [{"y": "0"}], "bodies": [{"name": "A", "position": [0, 0.3], "radius": 0.1}])");
  EXPECT_CLOSE(resting.until(5)("A.y"), 0.1 - g / 1000);
  // Critically damped, the overlap is v t e^(−ωt). The force vanishes at ωt = 2, leaving a speed of v/e².
  Trial bouncing(
      R"("gravity": 0, "collisions": {"model": "soft", "stiffness": 100, "damping": 20}, "tracks": [{"y": "0"}],
      "bodies": [{"name": "A", "position": [0, 1], "velocity": [0, -1]}])");
  EXPECT_CLOSE(bouncing.until(5)("A.vy"), std::exp(-2));
}

TEST(SoftModel, HasTrueSticking) {
  Trial run(R"json("collisions": {"model": "soft", "stiffness": 1000, "friction": 0.5}, "tracks": [{"y": "0"}],
      "bodies": [{"name": "A", "position": [0, "0.1 - g/1000"], "velocity": [2, 0], "radius": 0.1}])json");
  EXPECT_CLOSE(run.until(10)("A.x"), 4 / g);
}

TEST(SoftModel, KeepsAPointInsideABox) {
  Trial run(
      R"("collisions": {"model": "soft", "stiffness": 1e5, "damping": 100}, "tracks": [{"points": [[-1, 5], [-1, 0], [1, 0], [1, 5]]}],
      "bodies": [{"name": "A", "position": [0, 0.01], "velocity": [2, 0]}])");
  EXPECT_LT(run.until(5)("abs(A.x) + abs(A.y)"), 1.01);
}

TEST(ManyBodies, AHundredDiscsSettleIntoAPile) {
  nlohmann::json file = nlohmann::json::parse(R"({"freebody": 1, "collisions": {"restitution": 0.5, "friction": 0.3},
      "tracks": [{"points": [[-1.3, 6], [-1.3, 0], [1.3, 0], [1.3, 6]], "restitution": 0.5, "friction": {"kinetic": 0.3}}]})");
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column) {
      const double jitter = 0.02 * std::sin(7.0 * row * row + 3.0 * column * column);
      file["bodies"].push_back(
          {{"position", {0.25 * (column - 4.5) + jitter, 0.3 + 0.25 * row - jitter}}, {"radius", 0.1}});
    }
  }
  Simulation pile(compile(parse_world(file.dump())));
  ASSERT_EQ(pile.advance(8), Progress::Reached);
  const Snapshot end = pile.snapshot();
  EXPECT_LT(end.kinetic_energy, 1e-20);
  Vec2 support;
  for (const ForceOnBody& force : end.forces) {
    if (force.label.source == PartRef{Section::Tracks, 0}) support += force.force;
  }
  EXPECT_CLOSE(support.y, 100 * g);
  for (std::size_t i = 0; i < end.bodies.size(); ++i) {
    EXPECT_GT(std::min(end.bodies[i].position.y, 1.3 - std::abs(end.bodies[i].position.x)), 0.1 - 1e-9);
    for (std::size_t j = 0; j < i; ++j) EXPECT_GT(norm(end.bodies[i].position - end.bodies[j].position), 0.2 - 1e-9);
  }
}

TEST(ManyBodies, ARopeBridgeOfThirtyLinksCarriesABall) {
  nlohmann::json file = nlohmann::json::parse(R"({"freebody": 1, "collisions": {"restitution": 0.3},
      "bodies": [{"name": "ball", "position": [-1.03, 1], "radius": 0.25, "mass": 2}]})");
  const auto end = [](int i) {
    return i % 30 == 0 ? nlohmann::json{i / 5.0 - 3, 0} : nlohmann::json("N" + std::to_string(i));
  };
  for (int i = 1; i <= 30; ++i) {
    if (i < 30)
      file["bodies"].push_back(
          {{"name", end(i)}, {"position", {i / 5.0 - 3, 0.6 * (std::pow(i / 15.0 - 1, 2) - 1)}}, {"mass", 0.1}});
    file["constraints"].push_back({{"type", "rod"}, {"between", {end(i - 1), end(i)}}, {"solid", true}});
  }
  Trial run(parse_world(file.dump()));
  const double energy = run("world.energy");
  EXPECT_NEAR(run.until(5)("world.energy + world.impact_loss"), energy, 1e-7 * std::abs(energy));
  // The bridge is 6.16 m long, so no part of it can hang more than 0.7 m below its ends.
  EXPECT_GT(run("ball.y"), -0.7);
  EXPECT_LT(run("world.drift"), 1e-12);
}

}  // namespace
}  // namespace fb
