#include "engine/support/trial.h"

namespace fb {
namespace {

Trial settled(const std::string& members) { return trial_of(R"("start": "equilibrium", )" + members); }

TEST(Equilibrium, AChainHangsUnderASidewaysPull) {
  Trial trial = settled(R"("bodies": [{"name": "A", "position": [1, 0]}, {"name": "B", "position": [2, 0]}],
    "forces": [{"type": "custom", "body": "B", "x": 5}],
    "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "cable", "through": ["A", "B"]}])");
  EXPECT_CLOSE(trial("-A.x/A.y"), 5 / (2 * g));
  EXPECT_CLOSE(trial("(A.x - B.x)/(B.y - A.y)"), 5 / g);
  EXPECT_CLOSE(trial.until(3)("B.displacement"), 0);
}

TEST(Equilibrium, ABallFallsToTheBottomOfABowl) {
  Trial trial = settled(R"("bodies": [{"name": "A", "radius": 0.1, "position": [0.5, 3]}],
    "tracks": [{"y": "(x - 1)^2"}])");
  EXPECT_CLOSE(trial("A.x"), 1);
  EXPECT_CLOSE(trial.until(1)("A.normal"), g);
  EXPECT_EQ(trial.events(), "");
}

TEST(Equilibrium, FrictionHoldsWhatItCan) {
  const Trial trial = settled(R"("bodies": [{"name": "A", "position": {"on": "T", "along": 5}}],
    "tracks": [{"name": "T", "points": [[0, 0], [8, 6]], "friction": {"static": 0.8, "kinetic": 0.5}}])");
  EXPECT_CLOSE(trial("A.x"), 4);
  EXPECT_CLOSE(trial("A.friction"), 0.6 * g);
}

TEST(Equilibrium, ABeamTurnsAgainstItsSpring) {
  const Trial trial = settled(R"("bodies": [{"name": "A", "shape": "beam", "length": 2, "position": [1, 0],
      "marks": {"root": [-1, 0]}}], "constraints": [{"type": "pin", "between": ["A.root", [0, 0]]}],
    "forces": [{"type": "torsion_spring", "body": "A", "stiffness": 20}])");
  EXPECT_LT(trial("A.angle"), 0);
  EXPECT_CLOSE(trial("-20 A.angle"), g * std::cos(trial("A.angle")));
}

TEST(Equilibrium, ABalanceThatIsUnstableIsLeft) {
  const Trial trial = settled(R"("bodies": [{"name": "A", "position": [0, 2]}],
    "constraints": [{"type": "rod", "between": [[0, 0], "A"]}])");
  EXPECT_CLOSE(trial("A.y"), -2);
  EXPECT_EQ(trial.simulation.warnings().size(), 1U);
}

TEST(Equilibrium, AKickStartsAnOscillationAboutIt) {
  Trial trial = settled(R"("bodies": [{"name": "A", "position": [0, -1]}],
    "forces": [{"type": "spring", "between": [[0, 0], "A"], "stiffness": 25}],
    "actions": [{"when": "t = 0", "kick": {"body": "A", "impulse": [0, 1]}}])");
  EXPECT_CLOSE(trial.until(1)("A.y"), -1 - g / 25 + std::sin(5.0) / 5);
}

TEST(Equilibrium, WarnsOfAnOverlapThatItSettlesOutOf) {
  const Trial trial =
      settled(R"("bodies": [{"shape": "beam", "length": 2, "angle": "60°", "position": {"on": "F", "x": -0.5}}],
    "tracks": [{"name": "F", "y": 0, "friction": {"kinetic": 1}}, {"points": [[0, 0], [0, 3]]}])");
  ASSERT_EQ(trial.simulation.warnings().size(), 1U);
  EXPECT_NE(trial.simulation.warnings()[0].find("overlap"), std::string::npos);
}

TEST(Equilibrium, SaysSoIfThereIsNone) {
  EXPECT_NE(settled(R"("bodies": [{"name": "A"}])").to_failure(1).message.find("equilibrium"), std::string::npos);
}

}  // namespace
}  // namespace fb
