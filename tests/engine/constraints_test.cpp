#include <boost/math/special_functions/ellint_1.hpp>

#include "engine/support/trial.h"

namespace fb {
namespace {

TEST(Constraints, AnEnormousMassRatioCostsNoDigits) {
  // Atwood's machine with a nearly massless knot in the rope.
  Trial run(
      R"("bodies": [{"name": "A", "mass": 2, "position": [-1, -4]}, {"name": "knot", "mass": 1e-11, "position": [1, -1]},
      {"name": "B", "mass": 3, "position": [1, -2]}], "constraints": [
      {"type": "cable", "name": "rope", "through": ["A", [-1, 0], [1, 0], "knot"]}, {"type": "rod", "between": ["knot", "B"]}])");
  EXPECT_CLOSE(run.until(1)("B.y"), -2 - g / 10);
  EXPECT_CLOSE(run("rope.tension"), 12 * g / 5);
}

TEST(Constraints, ThreeCablesShareALoadByLeastSquares) {
  // T is in proportion to each cable's vertical component: T (1 + 2 · ½) = m g.
  Trial run(
      R"("bodies": [{"name": "A", "position": [0, -1]}], "constraints": [{"type": "cable", "name": "left", "through": [[-1, 0], "A"]},
      {"type": "cable", "name": "middle", "through": [[0, 0], "A"]}, {"type": "cable", "name": "right", "through": [[1, 0], "A"]}])");
  EXPECT_CLOSE(run.until(5)("middle.tension"), g / 2);
  EXPECT_CLOSE(run("left.tension"), g / 2 / std::sqrt(2));
  EXPECT_EQ(run.simulation.warnings().size(), 1U);
}

TEST(Constraints, AThirdCrankLeavesAParallelogramFree) {
  // It swings as one pendulum of length 1, released from 60°.
  Trial run(
      R"json("parameters": {"x": "sin(60°)"}, "bodies": [{"name": "A", "position": ["x", -0.5]}, {"name": "B", "position": ["x + 2", -0.5]},
      {"name": "C", "position": ["x + 1", 0]}], "constraints": [
      {"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": [[2, 0], "B"]}, {"type": "rod", "between": [[1, 0.5], "C"]},
      {"type": "rod", "between": ["A", "B"]}, {"type": "rod", "between": ["B", "C"]}, {"type": "rod", "between": ["C", "A"]}],
      "halts": [{"when": "A.x = 0"}])json");
  EXPECT_CLOSE(run.to_halt()("t"), boost::math::ellint_1(0.5) / std::sqrt(g));
  EXPECT_CLOSE(run("C.speed"), std::sqrt(g));
}

TEST(Constraints, ALopsidedParallelogramKeepsToItsBranchThroughFlat) {
  Trial run(
      R"("bodies": [{"name": "A", "position": [0, -0.5], "velocity": [6, 0]}, {"name": "B", "position": [2, -0.5], "velocity": [6, 0], "mass": 3}],
      "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": [[2, 0], "B"]}, {"type": "rod", "between": ["A", "B"]}])");
  const double energy = run("world.energy");
  EXPECT_NEAR(run.until(3)("A.y - B.y"), 0, 1e-7);
  EXPECT_NEAR(run("world.energy") / energy, 1, 1e-7);
}

TEST(Constraints, ABadStartMovesByTheLeastMassWeightedChange) {
  Trial run(
      R"("gravity": 0, "bodies": [{"name": "A", "velocity": [4, 1]}, {"name": "B", "position": [5, 0], "mass": 3}],
      "constraints": [{"type": "rod", "between": ["A", "B"], "length": 1}])");
  EXPECT_CLOSE(run("A.x"), 3);
  EXPECT_CLOSE(run("B.x"), 4);
  EXPECT_CLOSE(run("A.vx"), 1);
  EXPECT_CLOSE(run("A.vy"), 1);
  ASSERT_EQ(run.simulation.warnings().size(), 2U);
  EXPECT_TRUE(run.simulation.warnings()[0].ends_with(": (3, 0) for A.")) << run.simulation.warnings()[0];
  EXPECT_TRUE(run.simulation.warnings()[1].ends_with(": (1, 1) for A.")) << run.simulation.warnings()[1];
}

TEST(Constraints, ABadStartFindsTheNearestPointOfACurvedConstraint) {
  // The cable holds A on the ellipse x²/4 + y²/3 = 1, whose normal at (1, 1.5) is along (1, 2).
  const Trial run(R"("bodies": [{"name": "A", "position": [2, 3.5]}],
      "constraints": [{"type": "cable", "through": [[-1, 0], "A", [1, 0]], "length": 4}])");
  EXPECT_CLOSE(run("A.x"), 1);
  EXPECT_CLOSE(run("A.y"), 1.5);
}

TEST(Constraints, RodsTooLongForTheirLineBuckle) {
  const Trial run(
      R"("bodies": [{"name": "A"}], "constraints": [{"type": "rod", "between": [[-3, 0], "A"], "length": 5}, {"type": "rod", "between": [[3, 0], "A"], "length": 5}])");
  EXPECT_CLOSE(run("abs(A.y)"), 4);
}

TEST(Cables, SnapWithTheirRestitutionAndSettle) {
  Trial run(
      R"("bodies": [{"name": "A"}], "constraints": [{"type": "cable", "name": "rope", "through": [[0, 1], "A"], "length": 2, "restitution": 0.5}],
      "halts": [{"on": "taut", "of": "rope", "count": 2}])");
  EXPECT_CLOSE(run.to_halt()("A.speed"), std::sqrt(2 * g) / 2);
  while (run.simulation.advance(5) == Progress::Halted) EXPECT_CLOSE(run("A.y"), -1);
  EXPECT_CLOSE(run("rope.tension"), g);
  EXPECT_CLOSE(run("world.impact_loss"), g);
}

TEST(Cables, AnAtwoodWeightFliesOnWhenTheOtherLands) {
  // v² = 2 (g/5) · 1 when B lands; A rises v²/2g = 0.2 further, then jerks B up at 2v/5.
  Trial run(
      R"("bodies": [{"name": "A", "mass": 2, "position": [-1, 0.5]}, {"name": "B", "mass": 3, "position": [1, 1]}], "tracks": [{"y": "0"}],
      "constraints": [{"type": "cable", "through": ["A", [-1, 4], [1, 4], "B"]}], "halts": [{"when": "A.vy = 0"}])");
  EXPECT_CLOSE(run.to_halt()("A.y"), 1.7);
  EXPECT_EQ(run.events(), "land slack halt");
  EXPECT_CLOSE(run.to_halt()("B.y"), 0.16);
}

TEST(Constraints, AThousandLinkChainIsNotMistakenForRedundant) {
  std::string bodies;
  std::string rods;
  for (int i = 1; i <= 1000; ++i) {
    const std::string name = "\"M" + std::to_string(i) + "\"";
    const std::string previous = i == 1 ? "[0, 0]" : "\"M" + std::to_string(i - 1) + "\"";
    bodies += (i > 1 ? ",{" : "{") + ("\"name\": " + name) + ", \"position\": [0, -" + std::to_string(i) + "]}";
    rods += (i > 1 ? ",{" : "{") + (R"("type": "rod", "between": [)" + previous) + "," + name + "]}";
  }
  Trial run(R"("bodies": [)" + bodies + R"(], "constraints": [)" + rods + "]");
  EXPECT_CLOSE(run.until(0.01)("rod1.tension"), 1000 * g);
  EXPECT_TRUE(run.simulation.warnings().empty());
}

}  // namespace
}  // namespace fb
