// What a world gives that cannot act as it seems meant to is warned of.
#include "engine/support/sketch.h"

namespace fb {
namespace {

std::string said_by(const std::string& members, double until = 2) {
  std::string all;
  for (const std::string& warning : trial_of(members).until(until).simulation.warnings()) all += warning;
  return all;
}

std::string pushed_on(const std::string& friction, const std::string& push) {
  return R"("bodies": [{"name": "A"}], "tracks": [{"name": "floor", "y": "0", "friction": )" + friction +
         R"(}], "forces": [{"type": "custom", "body": "A", "x": ")" + push + R"("}])";
}

TEST(StaticFrictionAlone, IsWarnedOfOnceSomethingSlips) {
  EXPECT_EQ(said_by(pushed_on(R"({"static": 0.5})", "0.2 g t")), "");
  EXPECT_TRUE(mentions(said_by(pushed_on(R"({"static": 0.5})", "0.2 g t"), 3), {"floor", "kinetic"}));
  EXPECT_TRUE(mentions(said_by(pushed_on(R"({"static": "0.5 + x"})", "g")), {"floor", "kinetic"}));
  EXPECT_EQ(said_by(pushed_on(R"({"static": 0.5, "kinetic": 0})", "g")), "");
  EXPECT_EQ(said_by(pushed_on(R"({"static": 0.5, "kinetic": "0.1 x"})", "g")), "");
}

TEST(StaticFrictionAlone, IsWarnedOfInASlantingBounce) {
  const auto thrown = [](const std::string& speed) {
    return said_by(R"("bodies": [{"name": "A", "position": [0, 1], "velocity": [)" + speed + R"(, 0]}],
      "tracks": [{"name": "floor", "y": "0", "restitution": 1, "friction": {"static": 0.5}}])");
  };
  EXPECT_TRUE(mentions(thrown("3"), {"floor", "kinetic"}));
  EXPECT_EQ(thrown("0"), "");
}

std::string block_on_a_plank(const std::string& of_the_block, const std::string& collisions) {
  return R"("bodies": [{"name": "plank", "shape": "box", "size": [20, 1], "position": [0, 0.5]},
    {"name": "A", "shape": "box", "size": [1, 1], "position": [0, 1.5], "velocity": [1, 0])" +
         of_the_block + R"(}], "tracks": [{"y": "0"}], "collisions": )" + collisions;
}

TEST(StaticFrictionAlone, IsWarnedOfBetweenBodies) {
  EXPECT_TRUE(mentions(said_by(block_on_a_plank("", R"({"friction": {"static": 0.5}})")), {"between", "kinetic"}));
  EXPECT_TRUE(mentions(
      said_by(block_on_a_plank("", R"({"pairs": [{"between": ["A", "plank"], "friction": {"static": 0.5}}]})")),
      {"between", "kinetic"}));
  EXPECT_EQ(said_by(block_on_a_plank("", R"({"friction": 0.5})")), "");
}

TEST(ABodysOwnFriction, IsWarnedOfWhereItIsNotOnATrack) {
  const std::string own = R"(, "friction": {"kinetic": 0.3})";
  EXPECT_TRUE(mentions(said_by(block_on_a_plank(own, "{}")), {"friction of A", "collisions"}));
  EXPECT_TRUE(mentions(said_by(R"("bodies": [{"name": "A")" + own + "}]"), {"friction of A"}));
  EXPECT_EQ(said_by(block_on_a_plank(own, R"({"friction": 0})")), "");
  EXPECT_EQ(said_by(R"("tracks": [{"y": "0"}], "bodies": [{"name": "A", "position": [0, 1])" + own + "}]"), "");
  EXPECT_EQ(said_by(R"("tracks": [{"y": "0"}], "collisions": {}, "bodies": [
    {"name": "B", "shape": "box", "size": [1, 1], "position": [1, 0.5]},
    {"name": "A", "shape": "box", "size": [1, 1], "position": [0, 0.5])" +
                    own + "}]"),
            "");
}

std::string thrown_with(const std::string& action) {
  return R"("parameters": {"a": 1}, "bodies": [{"name": "A", "velocity": [0, 5]}],
    "forces": [{"type": "custom", "name": "F", "body": "A", "x": "a"}], "actions": [)" +
         action + "]";
}

TEST(AnAction, WhoseConditionHoldsAtTheStartIsWarnedOf) {
  for (const std::string when : {"A.vy > 1", "A.y >= 0", "t < 1"})
    EXPECT_TRUE(mentions(said_by(thrown_with(R"({"cut": "F", "when": ")" + when + R"("})")), {when, "t = 0"}));
  EXPECT_TRUE(mentions(said_by(thrown_with(R"({"when": "A.vy > 1", "set": {"a": 2}})")), {"already holds"}));
}

TEST(AnAction, ThatFiresAsMeantIsNot) {
  for (const std::string when : {"A.vy < 1", "A.y <= 0", "A.y > 0", "A.y = 0", "t = 0", "t >= 0"})
    EXPECT_EQ(said_by(thrown_with(R"({"cut": "F", "when": ")" + when + R"("})")), "") << when;
  EXPECT_EQ(said_by(thrown_with(R"({"when": "A.vy > 1", "set": {"a": 1}}, {"when": "A.vy < 1", "set": {"a": 2}})")),
            "");
}

TEST(AShape, ThatLeansOnTheBackOfAWallIsWarnedOf) {
  const auto ladder = [](const std::string& wall, const std::string& x) {
    return said_by(R"("tracks": [{"y": "0"}, {"name": "wall", "points": )" + wall + R"(}], "bodies": [{"name": "A",
      "shape": "beam", "length": 4, "angle": "-60°", "position": [)" +
                       x + R"json(, "sqrt(3)"]}])json",
                   0.1);
  };
  EXPECT_TRUE(mentions(ladder("[[0, 0], [0, 6]]", "1"), {"A", "behind wall"}));
  EXPECT_EQ(ladder("[[0, 6], [0, 0]]", "1"), "");
  EXPECT_EQ(ladder("[[0, 0], [0, 6]]", "2"), "");
}

}  // namespace
}  // namespace fb
