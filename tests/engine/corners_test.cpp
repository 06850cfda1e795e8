#include "engine/support/trial.h"

namespace fb {
namespace {

using nlohmann::json;

// Its sides rise at `slope` from the origin.
void expect_rest_in_notch(double slope, double restitution, double radius, double aside, double friction = 0) {
  SCOPED_TRACE(testing::Message() << "slope " << slope << ", e = " << restitution << ", r = " << radius
                                  << ", from x = " << aside << ", μ = " << friction);
  const double lowest = radius * std::hypot(1, slope);
  const double half_width = (lowest + 5) / slope;
  json file;
  file["bodies"].push_back(
      {{"name", "A"}, {"radius", radius}, {"position", {aside / std::max(slope, 1.0), lowest + 2}}});
  file["tracks"].push_back({{"points", {{-half_width, lowest + 5}, {0, 0}, {half_width, lowest + 5}}},
                            {"restitution", restitution},
                            {"friction", {{"kinetic", friction}}}});
  Trial run(world_from(file));
  const double energy = run("world.energy");
  ASSERT_EQ(run.simulation.advance(300, 100'000), Progress::Reached);
  EXPECT_NEAR(run("A.x"), 0, 1e-9);
  EXPECT_CLOSE(run("A.y"), lowest);
  EXPECT_NEAR(run("A.speed"), 0, 1e-9);
  if (friction == 0) {
    EXPECT_NEAR(run("world.energy + world.impact_loss"), energy, 1e-8 * energy);
  }
}

TEST(Notches, BringABodyToRestWhateverTheAngleAndRestitution) {
  for (const double slope : {0.3, 1.0, 2.0, 5.0, 50.0}) {
    for (const double restitution : {0.0, 0.3, 0.7, 0.9}) {
      for (const double radius : {0.0, 0.1}) {
        for (const double aside : {0.0, 0.3}) expect_rest_in_notch(slope, restitution, radius, aside);
      }
      expect_rest_in_notch(slope, restitution, 0, 0.3, 0.2);
    }
  }
}

TEST(Notches, AnElasticOneKeepsAPointInsideAndLosesNothing) {
  for (const double slope : {0.5, 1.0, 5.0}) {
    json file;
    file["bodies"].push_back({{"name", "A"}, {"position", {0, 2}}});
    file["tracks"].push_back({{"points", {{-5 / slope, 5}, {0, 0}, {5 / slope, 5}}}, {"restitution", 1}});
    Trial run(world_from(file));
    EXPECT_CLOSE(run.until(10)("world.energy"), 2 * g);
    EXPECT_GE(run("A.y"), slope * std::abs(run("A.x")));
  }
}

TEST(Corners, ADumbbellRattlesToRestInOne) {
  Trial run(R"("bodies": [{"name": "A", "position": [0.25, 1.25], "mass": 2, "radius": 0.25},
      {"name": "B", "position": [0.75, 0.25], "velocity": [1, 0], "radius": 0.25}],
      "constraints": [{"type": "rod", "between": ["A", "B"]}], "collisions": {"restitution": 0.5},
      "tracks": [{"points": [[0, 4], [0, 0], [2.5, 0], [2.5, 4]], "restitution": 1, "friction": {"kinetic": 1}}])");
  ASSERT_EQ(run.simulation.advance(3, 50'000), Progress::Reached);
  EXPECT_CLOSE(run("rod1.length"), std::sqrt(1.25));
  EXPECT_CLOSE(run("B.y"), 0.25);
}

// It sinks by m g / k, and nothing slows it.
TEST(SoftModel, CarriesABodyOverTheJointOfTwoSolidLinks) {
  for (const double radius : {0.0, 0.1}) {
    for (const double stiffness : {1e3, 1e4, 5e5}) {
      const double height = radius - 0.1 * g / stiffness;
      json file = json::parse(
          R"({"bodies": [{"name": "L", "position": [-2, 0], "fixed": true}, {"name": "M", "fixed": true}, {"name": "R", "position": [5, 0], "fixed": true}],
          "constraints": [{"type": "rod", "between": ["L", "M"], "solid": true}, {"type": "rod", "between": ["R", "M"], "solid": true}]})");
      file["bodies"].push_back(
          {{"name", "P"}, {"position", {-1, radius}}, {"velocity", {1, 0}}, {"mass", 0.1}, {"radius", radius}});
      file["collisions"] = {{"model", "soft"}, {"stiffness", stiffness}, {"damping", 2 * std::sqrt(0.1 * stiffness)}};
      Trial run(world_from(file));
      EXPECT_NEAR(run.until(2.5)("P.y"), height, 1e-9) << radius << " " << stiffness;
      EXPECT_NEAR(run("P.x"), 1.5, 1e-8) << radius << " " << stiffness;
    }
  }
}

}  // namespace
}  // namespace fb
