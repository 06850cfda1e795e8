// Tracks do not leak, and say when they look misused.
#include "engine/support/sketch.h"

namespace fb {
namespace {

using Json = nlohmann::json;

Json graph(const std::string& height) { return {{"y", height}}; }
Json curve(const std::string& x, const std::string& y, double from, double to) {
  return {{"x", x}, {"y", y}, {"range", {from, to}}};
}
Json polyline(std::initializer_list<Vec2> corners) {
  Json shape;
  for (const Vec2 corner : corners) shape["points"].push_back({corner.x, corner.y});
  return shape;
}

TEST(NarrowHills, AreHit) {
  const auto hit_at = [](const std::string& height) {
    return Sketch({0, 1}, {10, 0}).weightless().surface(graph(height)).on("land").run().to_halt()("A.x");
  };
  EXPECT_CLOSE(hit_at("2 exp(-((x - 300)/1e-4)^2)"), 300 - 1e-4 * std::sqrt(std::log(2)));
  EXPECT_CLOSE(hit_at("2/(1 + ((x - 300)/1e-4)^2)"), 300 - 1e-4);
  EXPECT_CLOSE(hit_at("abs(x - 300) < 1e-3 ? 2 : 0"), 300 - 1e-3);
  EXPECT_CLOSE(hit_at("max(0, 2 - 1000 abs(x - 300))"), 300 - 1e-3);
  EXPECT_CLOSE(hit_at("0.994 + sqrt(1e-4 - (x - 30)^2)"), 30 - 0.008);
}

// It leaves where v²|y″| = g, just past the inflection at w/√2 before the top.
TEST(NarrowHills, ThrowARiderHoweverLow) {
  Trial run = Sketch({}, {10, 0}).surface(graph("1e-4 exp(-((x - 30)/0.01)^2)")).on("leave").run();
  const double u = (run.to_halt()("A.x") - 30) / 0.01;
  EXPECT_NEAR(100 * (2 - 4 * u * u) * std::exp(-u * u), g, 0.01);
}

TEST(JumpsInAFloor, AreWalls) {
  EXPECT_CLOSE(Sketch({}, {1, 0}).surface(graph("x < 1 ? 0 : 1")).run().until(3)("A.x"), 1);
  EXPECT_CLOSE(Sketch({0, 0.1}, {1, 0}, 0.1).surface(graph("step(x - 1)")).run().until(3)("A.x"), 0.9);
  EXPECT_CLOSE(Sketch({3, 0}, {-1, 0}).surface({{"y", "x < 1 ? 1 : 0"}, {"range", {-5, 5}}}).run().until(3)("A.x"), 1);
  EXPECT_CLOSE(Sketch({-2, 0}, {1, 0}).surface(graph("abs(x) < 1 ? -1 : 0")).run().until(6)("A.x + A.y"), 0);
  EXPECT_CLOSE(Sketch({5.5, 1}, {-1, 0}).surface(graph("0.2 floor(x)")).run().until(8)("A.y"), -0.6);
}

TEST(Poles, AreWallsAndCanBeRiddenUp) {
  EXPECT_CLOSE(Sketch({0, 1}).surface(graph("tan(x)")).run().until(1.5)("A.x"), -pi / 2);
  Trial run = Sketch({1, 1}, {-20, 20}).surface(graph("1/x")).when("A.vy = 0").run();
  EXPECT_CLOSE(run.to_halt()("A.y"), 1 + 400 / g);
  EXPECT_CLOSE(run("A.x A.y"), 1);
}

TEST(Hoops, TypedToAFewPlacesAreClosed) {
  for (const auto& [from, to] :
       std::vector<std::pair<double, double>>{{0, 6.2832}, {0, 6.28}, {0, 6.3}, {-3.14, 3.14}, {6.283, 0}}) {
    Trial run = Sketch({0, -1}, {1, 0}).weightless().wire(curve("cos(u)", "sin(u)", from, to)).run();
    EXPECT_CLOSE(run.until(20)("A.x"), std::sin(20)) << from << " to " << to;
  }
}

TEST(Hoops, KeepAGapThatWasMeant) {
  Trial run = Sketch({0, -1}, {1, 0}).weightless().wire(curve("cos(u)", "sin(u)", 0, 6.2)).on("leave").run();
  EXPECT_CLOSE(run.to_halt()("t"), 6.2 - 1.5 * pi);
}

TEST(Beads, PassUprightTangents) {
  for (const char* height : {"sgn(x - 3) sqrt(abs(x - 3))", "cbrt(x - 3)", "sgn(x - 3) abs(x - 3)^0.2"}) {
    Trial run = Sketch({4, 1}).wire(graph(height)).when("A.y = -1").run();
    EXPECT_NEAR(run.to_halt()("A.x"), 2, 1e-8) << height;
    EXPECT_NEAR(run("A.speed"), std::sqrt(4 * g), 1e-8) << height;
  }
  Sketch semicircles({-1, 1}, {1, 0});
  semicircles.weightless().wire(graph("x < 0 ? sqrt(1 - (x + 1)^2) : -sqrt(1 - (x - 1)^2)"));
  EXPECT_NEAR(semicircles.run().until(pi)("A.x"), 1, 1e-8);
}

// An astroid is 6 long, and an arch of a cycloid 8.
TEST(Beads, KeepTheirSpeedRoundCusps) {
  const double side = std::pow(2, -1.5);
  for (const double end : {2 * pi, 6.2832}) {
    Sketch astroid({side, side}, {-2 * side, 2 * side});
    EXPECT_NEAR(astroid.weightless().wire(curve("cos(u)^3", "sin(u)^3", 0, end)).run().until(12)("A.x"), side, 1e-8);
  }
  Sketch cycloid({pi, 2}, {1, 0});
  EXPECT_NEAR(cycloid.weightless().wire(curve("u - sin(u)", "1 - cos(u)", -1, 20)).run().until(16)("A.x"), 5 * pi,
              1e-8);
  EXPECT_NEAR(Sketch({1, 1}).wire(graph("sqrt(abs(x))")).when("A.x = -0.25").run().to_halt()("A.speed"), std::sqrt(g),
              1e-8);
}

TEST(Riders, PassAPointOfInfiniteCurvatureWithoutLoss) {
  for (const char* height : {"abs(x - 2)^1.5", "x < 2 ? 0 : (x - 2)^1.5"})
    EXPECT_CLOSE(Sketch({3, 1}).surface(graph(height)).run().until(10)("A.energy"), g) << height;
  const double height = std::pow(0.4, 1.5);
  EXPECT_CLOSE(Sketch({1.1, height}).wire(graph("abs(x - 1.5)^1.5")).run().until(10)("A.energy"), g * height);
}

TEST(Cracks, HoldAPointAtTheirTip) {
  Trial run = Sketch({0.5, 2}).surface(graph("sqrt(abs(x))")).run();
  EXPECT_NEAR(run.until(5)("A.y"), 0, 1e-6);
  EXPECT_NEAR(run("A.speed"), 0, 1e-9);
}

TEST(TypedStarts, AHairInsideArePutOnTheSurface) {
  for (const Sketch& start : {Sketch({1.732, 0.9987}), Sketch({1.682, 1.086}, {}, 0.1)}) {
    const Sketch world = Sketch(start).surface(graph("x tan(30°)"), "ramp");
    EXPECT_CLOSE(world.run().until(1)("A.speed"), g / 2);
    EXPECT_TRUE(mentions(world.warnings(1), {"A", "inside ramp"}));
  }
  EXPECT_EQ(Sketch({1.732050808, 1}).surface(graph("x tan(30°)")).warnings(1), "");
}

TEST(TypedStarts, InACornerArePutOnBothSides) {
  Trial run = Sketch({0.099, 0.098}, {}, 0.1).surface(polyline({{0, 2}, {0, 0}, {2, 0}})).run();
  EXPECT_CLOSE(run.until(1)("A.x"), 0.1);
  EXPECT_CLOSE(run("A.y"), 0.1);
}

TEST(TrackWarnings, NameABodyThatStartsDeepInside) {
  EXPECT_TRUE(mentions(Sketch({0, -0.5}).surface(graph("0"), "floor").warnings(1), {"A", "behind floor"}));
  EXPECT_TRUE(mentions(Sketch({2, 0.9}).surface(polyline({{0, 0}, {4, 2}})).warnings(1), {"A", "behind T"}));
  EXPECT_TRUE(mentions(Sketch({0, 0.5}).surface(curve("cos(u)", "sin(u)", 2 * pi, 0)).warnings(0.1), {"behind T"}));
  EXPECT_TRUE(mentions(Sketch({0, 0.05}, {}, 0.1).surface(graph("0"), "floor").warnings(1), {"A and floor overlap"}));
}

TEST(TrackWarnings, NameATrackThatABodyGoesThroughFromBehind) {
  const Json leftward = polyline({{4, 0}, {0, 0}});
  for (const Sketch& start : {Sketch({2, 1}), Sketch({2, 0}), Sketch({2, 0.1}, {}, 0.1)})
    EXPECT_TRUE(mentions(Sketch(start).surface(leftward, "shelf").warnings(1), {"shelf", "flip"}));
  EXPECT_EQ(Sketch({2, 1}).surface(leftward).warnings(0.45), "");
  EXPECT_TRUE(mentions(Sketch({}, {3, 0}).weightless().surface(polyline({{1, 4}, {1, -4}})).warnings(1), {"flip"}));
  Sketch crowd = Sketch({2, 3}).surface(leftward);
  for (int i = 0; i < 20; ++i) crowd.add("bodies", {{"position", {10 + i, 3}}});
  EXPECT_TRUE(mentions(crowd.warnings(1), {"flip"}));
}

TEST(TrackWarnings, NameWhatAllButMeets) {
  EXPECT_TRUE(mentions(Sketch({}, {6, 0}).surface(graph("x < 0.7071 ? x^2 : 1.4142 x - 0.4999")).warnings(1),
                       {"step", "0.7071"}));
  const Sketch floor = Sketch({-1, 0}, {1, 0}).surface(graph("0"), "floor");
  EXPECT_TRUE(
      mentions(Sketch(floor).surface(polyline({{0, 1e-4}, {3, 2}}), "ramp").warnings(0.1), {"gap", "floor and ramp"}));
  for (const double foot : {0.0, -1e-4, 0.1})
    EXPECT_EQ(Sketch(floor).surface(polyline({{0, foot}, {3, 2}})).warnings(0.1), "");
  EXPECT_TRUE(
      mentions(Sketch({0.5, 0}).wire(polyline({{0, 0}, {1, 0}, {0, 1}, {0, 1e-4}})).warnings(0.1), {"ends of T"}));
}

TEST(TrackWarnings, NameAPathThatJumps) {
  const auto towed = [](const std::string& path) {
    Sketch world({1, 0});
    world.weightless().add("bodies", {{"name", "cart"}, {"path", {{"x", path}, {"y", "0"}}}});
    return world.add("constraints", {{"type", "rod"}, {"between", {"A", "cart"}}}).warnings(2);
  };
  EXPECT_TRUE(mentions(towed("t < 1 ? 0 : 0.5"), {"cart", "jumps"}));
  EXPECT_EQ(towed("max(0, t - 1)"), "");
}

TEST(TrackWarnings, SpareOrdinaryWorlds) {
  EXPECT_EQ(Sketch({2, 0}, {0, 6}).surface(polyline({{0, 1}, {4, 1}})).warnings(2), "") << "up through a platform";
  EXPECT_EQ(Sketch({0, 1}, {-2.5, 0}).surface(curve("cos(u)", "sin(u)", 0, 2 * pi)).warnings(0.2), "")
      << "too slow in a loop";
  EXPECT_EQ(Sketch({}, {2, 0}).surface(polyline({{-1, 0}, {1, 0}, {1, 1}})).warnings(2), "") << "into a wall";
  Sketch hanging({0, -1});
  hanging.surface(graph("0")).add("constraints", {{"type", "cable"}, {"through", {{0, 0}, "A"}}});
  EXPECT_EQ(hanging.warnings(1), "") << "hanging under a table";
}

TEST(TrackWarnings, NameACornerThatTakesARealShareOfTheEnergy) {
  Json bend = polyline({{-4, 4}, {0, 0}, {20, 0}});
  EXPECT_TRUE(mentions(Sketch({-3, 3}).surface(bend, "slide").warnings(2), {"corner in slide", "fillet"}));
  bend["fillet"] = 1;
  EXPECT_EQ(Sketch({-3, 3}).surface(bend).warnings(2), "");
  EXPECT_EQ(Sketch({}, {9, 0}).surface(polyline({{-1, 0}, {1, 0}, {21, 0.2}})).warnings(1), "");
}

}  // namespace
}  // namespace fb
