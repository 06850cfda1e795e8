#include <freebody/freebody.h>
#include <gtest/gtest.h>

#include <cmath>

namespace freebody {
namespace {

World drop() {
  return World::parse(R"({"freebody": 1, "gravity": 10, "parameters": {"h": 5, "m": 2},
                          "bodies": [{"mass": "m", "position": [0, "h"]}], "halts": [{"when": "A.y = 0"}]})");
}

TEST(Api, RunsToAHaltAndGivesAnyQuantity) {
  const Result result = drop().run();
  EXPECT_EQ(result.status(), Status::Halted);
  EXPECT_NEAR(result.time(), 1, 1e-10);
  EXPECT_NEAR(result.value("A.gravity.work"), 100, 1e-8);
  EXPECT_NEAR(result.value("A.path / h"), 1, 1e-10);
  EXPECT_EQ(result.error(), "");
}

TEST(Api, LoadsAFileAndRunsToATime) {
  const Result result = World::load("tests/problems/forces/projectile.freebody").run(0.5);
  EXPECT_EQ(result.status(), Status::Finished);
  EXPECT_NEAR(result.value("ball.ay"), -9.81, 1e-12);
}

TEST(Api, ShowsTheBodiesAtEachIntervalUntilAHalt) {
  int frames = 0;
  const Result result = drop().run(2, 0.3, [&](double time, const std::vector<Body>& bodies) {
    EXPECT_NEAR(time, 0.3 * frames++, 1e-15);
    EXPECT_NEAR(bodies.at(0).y, 5 - 5 * time * time, 1e-10);
    EXPECT_NEAR(bodies.at(0).vy, -10 * time, 1e-10);
  });
  EXPECT_EQ(frames, 4);
  EXPECT_EQ(result.status(), Status::Halted);
  EXPECT_NEAR(result.value("A.path"), 5, 1e-9);
  EXPECT_THROW(drop().run(2, 0, {}), InputError);
}

TEST(Api, ChangesAParameterOfOneCopy) {
  const World low = drop();
  World high = low;
  high.set("h", "10*m");
  EXPECT_NEAR(high.run().time(), 2, 1e-10);
  // The parameter m is a mass, so a height of 45 m is in metres.
  high.set("h", "45 m");
  EXPECT_NEAR(high.run().time(), 3, 1e-10);
  EXPECT_NEAR(low.run().time(), 1, 1e-10);
}

TEST(Api, SolvesForAParameter) {
  const World world = World::parse(R"({"freebody": 1, "gravity": 10, "parameters": {"h": 1},
      "bodies": [{"position": [0, "h"]}], "halts": [{"when": "A.y = 0"}]})");
  const std::vector<double> heights = world.solve("h", 1, 100, "t = 3");
  ASSERT_EQ(heights.size(), 1);
  EXPECT_NEAR(heights[0], 45, 1e-9);
  EXPECT_TRUE(world.solve("h", 1, 10, "t = 3").empty());
  EXPECT_THROW(std::ignore = world.solve("height", 1, 10, "t = 3"), InputError);
}

TEST(Api, RefusesBadInputAndStaysValid) {
  World world = drop();
  EXPECT_THROW(world.set("m", -1), InputError);
  EXPECT_THROW(world.set("nothing", 1), InputError);
  EXPECT_THROW(std::ignore = world.run().value("B.x"), InputError);
  EXPECT_THROW(World::load("missing.freebody"), InputError);
  EXPECT_EQ(world.run().value("A.mass"), 2);
}

World launch() {
  return World::parse(R"({"freebody": 2, "gravity": 10, "parameters": {"v": {"value": 72, "unit": "km/h"}},
      "bodies": [{"velocity": {"speed": "v", "angle": "30°"}}], "halts": [{"when": "A.y = 0"}]})");
}

TEST(Api, GivesReadingsThatWereNotAskedForBeforeTheRun) {
  World world = launch();
  EXPECT_NEAR(world.run().value("highest(A.y) in cm"), 500, 1e-7);
  world.set("v", 36);
  EXPECT_NEAR(world.run().value("at(0.5, A.y)"), 1.25, 1e-9);
  EXPECT_TRUE(std::isnan(world.run().value("at(5, A.y)")));
}

// The components are 10 m/s each.
TEST(Api, SolvesForTwoUnknowns) {
  const auto found = launch().solve({{"v", 10, 100}, {"A.velocity.angle", 0.1, 1.5}}, {"A.x = 20", "highest(A.y) = 5"});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_NEAR(found[0][0], 36 * std::sqrt(2.0), 1e-7);
  EXPECT_NEAR(found[0][1], std::atan(1.0), 1e-9);
}

TEST(Api, SaysWhyARunFailed) {
  const Result result = World::parse(R"json({"freebody": 1, "bodies": [{}],
      "forces": [{"type": "custom", "name": "push", "body": "A", "x": "sqrt(1 - t)"}]})json")
                            .run(2);
  EXPECT_EQ(result.status(), Status::Failed);
  EXPECT_NE(result.error().find("push"), std::string::npos) << result.error();
  EXPECT_TRUE(std::isfinite(result.value("A.x")));
}

}  // namespace
}  // namespace freebody
