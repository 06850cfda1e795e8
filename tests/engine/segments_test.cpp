#include "engine/support/trial.h"

namespace fb {
namespace {

const std::string coaster = R"j("tracks": [{"name": "T", "origin_after": 2, "segments":
    [{"length": 4, "angle": "-θ"}, {"radius": 1.5, "to": 0}, {"length": 1}, {"radius": "R", "to": "360°"}, {"length": 9}]}])j";

// At the top, N = m v²/R − m g with v² = 2 g (h − 2R).
TEST(Segments, ABodyGoesRoundALoopAndOutAtAnySizeAndSlope) {
  for (const auto& [slope, radius] : {std::pair("45°", 1.0), std::pair("70°", 0.4)}) {
    Trial trial = trial_of(R"("parameters": {"θ": ")" + std::string(slope) + R"(", "R": )" + std::to_string(radius) +
                               "}, " + coaster + R"j(,
        "bodies": [{"name": "A", "position": {"on": "T", "y": 3}}], "halts": [{"when": "A.x = 5"}],
        "actions": [{"name": "top", "when": "A.vy < 0 && A.vx < 0", "count": 1}])j",
                           {"at(top, A.normal)"});
    EXPECT_CLOSE(trial.to_halt()("A.vx"), std::sqrt(2 * g * 3));
    EXPECT_CLOSE(trial("at(top, A.normal)"), 2 * g * (3 - 2 * radius) / radius - g);
  }
}

TEST(Segments, BadOnesAreRefusedByPlaceAndCause) {
  const auto track = [](const std::string& members) { return R"("tracks": [{"name": "T", )" + members + "}]"; };
  EXPECT_TRUE(is_refused(track(R"("segments": [])"), {"track T", "segments", "at least one"}));
  EXPECT_TRUE(is_refused(track(R"("segments": [{"length": 1}, {"radius": 1}])"), {"item 2", "turns"}));
  EXPECT_TRUE(is_refused(track(R"("segments": [{"length": -1}])"), {"item 1", "length"}));
  EXPECT_TRUE(is_refused(track(R"("segments": [{"radius": 1, "to": 90}])"), {"radians"}));
  EXPECT_TRUE(is_refused(track(R"("segments": [{"radius": 1, "to": 0}])"), {"does not turn"}));
  EXPECT_TRUE(is_refused(track(R"("segments": [{"length": "2 kg"}])"), {"length", "mass"}));
  EXPECT_TRUE(is_refused(track(R"("segments": [{"length": 1}], "origin_after": 2)"), {"origin_after", "0 to 1"}));
  EXPECT_TRUE(is_refused(track(R"("segments": [{"length": 1}], "y": 0)"), {"another shape"}));
}

TEST(Overhang, KeepsARopeParallelToAWedgeThatFacesEitherWay) {
  for (const auto& [points, side] : {std::pair(R"j([[0, 0], ["4cos(θ)", "4sin(θ)"], ["4cos(θ)", 0]])j", 1),
                                     std::pair(R"j([["-4cos(θ)", 0], ["-4cos(θ)", "4sin(θ)"], [0, 0]])j", -1)}) {
    for (const double angle : {0.3, 1.1}) {
      Trial trial = trial_of(R"("parameters": {"θ": )" + std::to_string(angle) +
                             R"(}, "tracks": [{"name": "T", "points": )" + points + R"(}],
          "bodies": [{"name": "A", "shape": "box", "size": [0.4, 0.2], "turns": false, "position": {"on": "T", "x": )" +
                             std::to_string(side) + R"(}},
                     {"name": "P", "fixed": true, "position": {"on": "T", "level": "A", "overhang": )" +
                             std::to_string(0.3 * side) + R"(}},
                     {"name": "B", "radius": 0.2, "position": {"from": "P", "distance": 1}}],
          "constraints": [{"type": "cable", "through": ["A", "P", "B"]}])");
      EXPECT_CLOSE(trial("P.x"), side * (4 * std::cos(angle) + 0.3));
      EXPECT_CLOSE(trial.until(0.1)("B.ay"), -g * (1 - std::sin(angle)) / 2);
    }
  }
}

TEST(Overhang, NeedsABodyOnAStraightSlopeWithAnEnd) {
  const std::string floor =
      R"("tracks": [{"name": "T", "y": 0}], "bodies": [{"name": "A"}, {"name": "P", "position": {"on": "T", "overhang": 1)";
  EXPECT_TRUE(is_refused(floor + "}}]", {"position.overhang", "level"}));
  EXPECT_TRUE(is_refused(floor + R"(, "level": "A"}}])", {"position.overhang", "has an end"}));
}

TEST(Annotations, MeasureWhatTheyAreOnAndRefuseWhatIsNotThere) {
  const std::string thrown = R"("bodies": [{"name": "A", "velocity": [3, 4]}], "gravity": 0, "annotations": [)";
  Trial trial = trial_of(
      thrown + R"({"type": "ruler", "name": "L", "between": [[0, 0], "A"]}, {"type": "target", "name": "X", "at": "A"},
      {"type": "protractor", "name": "P", "through": ["A", [0, 0], [0, 1]]}])");
  EXPECT_CLOSE(trial.until(2)("L.length"), 10);
  EXPECT_CLOSE(trial("X.y"), 8);
  EXPECT_CLOSE(trial("P.angle"), std::atan(0.75));
  EXPECT_TRUE(is_refused(thrown + R"({"type": "target", "name": "X", "at": "B"}])", {"target X", "at", "no body"}));
  EXPECT_TRUE(is_refused(thrown + R"({"type": "protractor", "through": ["A", [0, 1]]}])", {"three ends"}));
}

}  // namespace
}  // namespace fb
