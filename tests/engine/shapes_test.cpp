// Contact between shapes, where approximate engines go wrong.
#include "engine/support/shapes.h"
#include "engine/support/sketch.h"

namespace fb {
namespace {

using nlohmann::json;

constexpr Vec2 brick{0.4, 0.2};
const std::string dull_and_rough = R"("collisions": {"restitution": 0, "friction": 0.2})";
const std::string energy_so_far = "world.energy + world.impact_loss - A.friction.work";

TEST(Shapes, ASlidingCubeDoesNotTumble) {
  Trial run = scene_of({box_at("A", {0, 0.5}, {1, 1}, {3, 0})}, {floor_of(0.9)});
  EXPECT_CLOSE(run.until(2)("A.x"), 9 / (1.8 * g));
  EXPECT_CLOSE(run("A.angle"), 0);
}

TEST(Shapes, ABoxDoesNotCatchOnSeams) {
  std::vector<json> tiles{box_at("A", {0, 0.1}, brick, {4, 0})};
  std::vector<json> tables;
  for (int i = 0; i < 6; ++i) {
    tiles.push_back(with(box_at("T" + std::to_string(i), {1.0 * i, -0.5}, {1, 1}), {{"fixed", true}}));
    tables.push_back(
        {{"points", {{i - 0.5, -1}, {i - 0.5, 0}, {i + 0.5, 0}, {i + 0.5, -1}}}, {"friction", {{"kinetic", 0.2}}}});
  }
  for (const bool on_tiles : {true, false}) {
    Trial run = on_tiles ? scene_of(tiles, {}, dull_and_rough) : scene_of({tiles.front()}, tables);
    EXPECT_CLOSE(run.until(3)("A.x"), 16 / (0.4 * g));
    EXPECT_CLOSE(run("abs(A.angle) + world.impact_loss + world.impacts"), 0);
    EXPECT_EQ(run.events().find("tip"), std::string::npos);
  }
}

TEST(Shapes, AHeavyBoxRestsOnALightOne) {
  Trial run = scene_of(
      {with(box_at("A", {0, 0.1}, brick), {{"mass", 1e-3}}), with(box_at("B", {0, 1}, {1, 0.2}), {{"mass", 1e6}})},
      {floor_of(0.5)}, dull_and_rough);
  EXPECT_CLOSE(run.until(3)("B.y"), 0.3);
  EXPECT_CLOSE(run("A.normal.ground"), (1e6 + 1e-3) * g);
}

// An elastic hit at r gives the point 2 ω r I / (I + m r²).
TEST(Shapes, AFastPaddleHitsAPoint) {
  const json ball = with(point_at("A", {0, 0.3}), {{"mass", 0.1}});
  const std::string in_space = R"("gravity": 0, "collisions": {})";
  Trial pinned = scene_of({with(beam_at("P", {}, 1), {{"omega", 1000}}), ball}, {},
                          in_space + R"(, "constraints": [{"type": "pin", "between": ["P", [0, 0]]}])");
  EXPECT_CLOSE(pinned.until(0.002)("A.vx"), -600 / (1 + 12 * 0.009));
  EXPECT_CLOSE(
      scene_of({with(beam_at("P", {}, 1), {{"path", {{"angle", "1000 t"}}}}), ball}, {}, in_space).until(0.002)("A.vx"),
      -600);
}

TEST(Shapes, AFlatDropLandsOnceAndPicksUpNoSpin) {
  Trial run = scene_of({box_at("A", {0, 1.1}, brick)}, {floor_of(0.5, 1)});
  EXPECT_CLOSE(run.until(2 * std::sqrt(2 / g))("A.y"), 1.1);
  EXPECT_CLOSE(run("A.omega"), 0);
  EXPECT_EQ(run.events(), "land");
}

TEST(Shapes, ThatTumbleComeToRestFlatWithTheirEnergyBalanced) {
  for (const double restitution : {0.0, 0.5, 0.9}) {
    for (const json& shape : {box_at("A", {0, 1}, brick, {1, 0}), beam_at("A", {0, 1}, 1, {1, 0})}) {
      Trial run = scene_of({with(shape, {{"angle", 0.3}, {"omega", 2}})}, {floor_of(0.4, restitution)});
      const double energy = run("world.energy");
      EXPECT_NEAR(run.until(20)(energy_so_far), energy, 1e-8 * energy);
      EXPECT_CLOSE(run("A.kinetic + abs(sin(2 A.angle))"), 0);
    }
  }
}

TEST(Shapes, InARowPassOnAKnock) {
  Trial run =
      scene_of({box_at("A", {0, 0.1}, brick, {1, 0}), box_at("B", {1, 0.1}, brick), box_at("C", {1.4, 0.1}, brick)},
               {floor_of(0)}, R"("collisions": {})");
  EXPECT_CLOSE(run.until(2)("C.vx"), 1);
  EXPECT_CLOSE(run("A.speed + B.speed + abs(C.angle)"), 0);
}

TEST(Shapes, TipWhenTheirCentrePassesAnEdge) {
  for (const json& shape : {box_at("A", {-1, 0.1}, brick, {0.5, 0}), beam_at("A", {-1, 0}, 1, {0.5, 0})})
    EXPECT_CLOSE(
        scene_of({shape}, {{{"points", {{-3, 0}, {0, 0}, {0, -3}}}}}, R"("halts": [{"on": "tip"}])").to_halt()("A.x"),
        0);
}

// For small rocking on a dome of radius R, ω² = g (R − h) / (I/m + h²), with the centre h above the face.
TEST(Shapes, APlankRocksOnADome) {
  const json dome{{"x", "sin(u)"}, {"y", "cos(u)"}, {"range", {-1.5, 1.5}}, {"friction", {{"kinetic", 2}}}};
  Trial run = scene_of({with(box_at("A", {0, 1.05}, {1, 0.1}, {-5e-6, 0}), {{"omega", 1e-4}})}, {dome},
                       R"("halts": [{"when": "A.omega = 0"}])");
  EXPECT_NEAR(run.to_halt()("t"), pi / 2 * std::sqrt((1.01 / 12 + 0.0025) / (g * 0.95)), 1e-8);
}

TEST(Shapes, ASlidingRodThatHasNoFiniteForceGetsAnImpulse) {
  Trial run = scene_of({with(beam_at("A", {0, std::sin(1.2)}, 2, {-3, 0}), {{"angle", 1.2}})}, {floor_of(2)});
  EXPECT_CLOSE(run.until(0.01)("A.vx + A.omega A.y"), 0);
  EXPECT_CLOSE(run(energy_so_far), 4.5 + g * std::sin(1.2));
}

TEST(Shapes, HoldAPointOnABeamWithNoThickness) {
  Trial run = scene_of({with(beam_at("P", {}, 2), {{"fixed", true}}), point_at("A", {0, 1}, {0.1, 0})}, {},
                       R"("collisions": {"restitution": 0.5})");
  EXPECT_CLOSE(run.until(3)("A.y"), 0);
}

TEST(Shapes, RestOnSolidLinksAndOnTheirEnds) {
  const std::string post = R"({"type": "rod", "solid": true, "between": )";
  for (const std::string& links :
       {post + "[[-3, 0], [3, 0]]}", post + "[[-0.5, 0], [-0.5, -1]]}, " + post + "[[0.5, 0], [0.5, -1]]}"})
    EXPECT_CLOSE(scene_of({box_at("A", {0, 1}, {2, 0.2})}, {}, dull_and_rough + R"(, "constraints": [)" + links + "]")
                     .until(3)("A.y"),
                 0.1);
}

// A bar of no mass, half a metre out from a wheel with I = 1. An elastic hit at r gives it ω = 2 m v r / (I + m r²).
TEST(SolidLinks, MayEndOnMarks) {
  const json wheel{{"name", "W"}, {"inertia", 1}, {"marks", {{"near", {0.5, 0}}, {"far", {1.5, 0}}}}};
  const std::string rest =
      R"("gravity": 0, "collisions": {}, "constraints": [{"type": "pin", "between": ["W", [0, 0]]}],
      "forces": [{"type": "spring", "between": ["W.near", "W.far"], "stiffness": 1, "solid": true}])";
  for (const auto& [hitter, r] :
       {std::pair(point_at("A", {1.2, -1}, {0, 2}), 1.2), {disc_at("A", {0.8, -1}, 0.1, {0, 2}), 0.8}}) {
    Trial run = scene_of({wheel, hitter}, {}, rest);
    EXPECT_CLOSE(run.until(0.55)("W.omega"), 4 * r / (1 + r * r));
    EXPECT_CLOSE(run("world.kinetic"), 2);
  }
  // Along the bar, onto its bare end: the blow goes through the pin.
  for (const json& hitter : {disc_at("A", {3, 0}, 0.1, {-2, 0}), box_at("A", {3, 0}, {0.2, 0.2}, {-2, 0})})
    EXPECT_CLOSE(scene_of({wheel, hitter}, {}, rest).until(1.4)("A.x"), 3);
}

// A ball rides the rod that couples two swinging wheels.
TEST(SolidLinks, OnMarksKeepEnergyInLastingContact) {
  const auto wheel = [](const std::string& name, double x) {
    return with(point_at(name, {x, 0}), {{"inertia", 0.5}, {"omega", 0.5}, {"marks", {{"crank", {0, -0.4}}}}});
  };
  Trial run = scene_of({wheel("L", -1), wheel("R", 1), disc_at("A", {0.1, -0.3}, 0.1, {0.5, 0})}, {},
                       R"("collisions": {"restitution": 0}, "constraints": [{"type": "pin", "between": ["L", [-1, 0]]},
      {"type": "pin", "between": ["R", [1, 0]]}, {"type": "rod", "between": ["L.crank", "R.crank"], "solid": true}])");
  const double energy = run("world.energy + world.impact_loss");
  // The bar stays level, so the ball keeps its own speed along it.
  EXPECT_CLOSE(run.until(1)("A.x"), 0.6);
  EXPECT_CLOSE(run("A.y - L.crank.y"), 0.1);
  EXPECT_CLOSE(run("world.energy + world.impact_loss"), energy);
}

// The wedge is held, and the block does not turn, so it keeps the part of its velocity that is along the slope.
TEST(Shapes, RideUpTheThinEndOfAWedgeOrARamp) {
  const json block = with(box_at("A", {-1, 0.1}, brick, {3, 0}), {{"turns", false}});
  const json wedge{{"name", "W"}, {"shape", "polygon"}, {"points", {{0, 0}, {4, 0}, {4, 3}}}, {"fixed", true}};
  const std::string rest = R"("collisions": {"restitution": 0}, "halts": [{"when": "A.vx = 0"}])";
  for (const bool is_wedge : {true, false}) {
    Trial run = is_wedge ? scene_of({block, wedge}, {floor_of(0)}, rest)
                         : scene_of({block}, {floor_of(0), {{"points", {{0, 0}, {4, 3}}}}}, rest);
    EXPECT_CLOSE(run.to_halt()("A.y"), 0.1 + 2.4 * 2.4 / (2 * g));
  }
}

// A force across its path presses a point onto an upright post, and does no work.
TEST(Shapes, PassABodyFromARoundEndToEitherSide) {
  const json post = with(beam_at("P", {0, -1}, 2), {{"radius", 0.1}, {"angle", pi / 2}, {"fixed", true}});
  for (const double way : {-1.0, 1.0}) {
    Trial run = scene_of({post, point_at("A", {0, 0.1}, {way, 0})}, {},
                         R"("gravity": 0, "collisions": {},
        "forces": [{"type": "custom", "body": "A", "centripetal": 50, "turn": ")" +
                             std::string(way > 0 ? "right" : "left") + R"("}])");
    EXPECT_CLOSE(run.until(1)("A.x"), 0.1 * way);
    EXPECT_CLOSE(run("A.y"), 0.1 * pi / 2 - 1);
  }
}

// The ice is smooth, so the plank and what slides on it end at their common velocity.
TEST(Shapes, RideOnABeamOfNoThicknessThatLiesOnTheGround) {
  const json plank = with(beam_at("P", {}, 6), {{"mass", 3}});
  for (const json& rider : {box_at("A", {-1, 0.1}, brick, {2, 0}), box_at("A", {-1, 0.15}, brick, {2, 0}),
                            point_at("A", {-1, 0}, {2, 0}), point_at("A", {-4, 0}, {2, 0})}) {
    Trial run = scene_of({plank, rider}, {floor_of(0)}, dull_and_rough);
    EXPECT_CLOSE(run.until(2)("P.vx"), 0.5);
    EXPECT_CLOSE(run("A.normal.P"), g);
  }
  // Across a held one, and on along the ice.
  Trial run = scene_of({with(plank, {{"fixed", true}}), point_at("A", {-4, 0}, {6, 0})}, {floor_of(0)}, dull_and_rough);
  EXPECT_CLOSE(run.until(3)("A.vx"), std::sqrt(36 - 2.4 * g));
  EXPECT_CLOSE(run("A.y"), 0);
}

std::string all_warnings(const Trial& run) {
  std::string all;
  for (const std::string& warning : run.simulation.warnings()) all += warning;
  return all;
}

TEST(Shapes, SayWhenTheirForcesAreNotUnique) {
  std::vector<json> plank{with(beam_at("A", {0, 0.05}, 4), {{"mass", 3}})};
  for (const int x : {-1, 0, 1})
    plank.push_back(with(point_at("S" + std::to_string(x + 1), {1.0 * x, 0}), {{"radius", 0.05}, {"fixed", true}}));
  Trial on_three = scene_of(plank, {}, R"("collisions": {})");
  EXPECT_CLOSE(on_three("A.normal.S1"), g);
  EXPECT_TRUE(mentions(all_warnings(on_three), {"S1", "not unique"}));
  const json wall{{"name", "wall"}, {"points", {{0, 6}, {0, 0}}}, {"friction", {{"kinetic", 0.5}}}};
  EXPECT_TRUE(mentions(
      all_warnings(scene_of({with(beam_at("A", {1, std::sqrt(3)}, 4), {{"angle", -pi / 3}})}, {floor_of(0.5), wall})),
      {"wall", "not unique"}));
  EXPECT_EQ(all_warnings(scene_of({box_at("A", {0, 0.1}, brick), box_at("B", {0, 0.3}, brick)}, {floor_of(0.5)},
                                  dull_and_rough)),
            "");
}

TEST(Shapes, SayWhenTheyStartInsideSomething) {
  EXPECT_TRUE(
      mentions(all_warnings(scene_of({box_at("A", {}, {1, 1}), box_at("B", {0.5, 0}, {1, 1})}, {}, dull_and_rough)),
               {"A", "B", "overlap"}));
  EXPECT_TRUE(mentions(all_warnings(scene_of({box_at("A", {0, 0.3}, {1, 1})}, {floor_of(0)})), {"ground", "overlap"}));
  EXPECT_CLOSE(scene_of({box_at("A", {0, 0.499}, {1, 1})}, {floor_of(0)}).until(1)("A.y"), 0.5);
}

// About the common centre, L = 0.5 and I = 1/12 + 2 × 0.25².
TEST(Pairs, ThatStickMoveAsOne) {
  Trial run = scene_of({beam_at("R", {}, 1), point_at("A", {0.5, -1}, {0, 2})}, {},
                       R"("gravity": 0, "collisions": {"pairs": [{"between": ["A", "R"], "stick": true}]})");
  EXPECT_CLOSE(run.until(2)("R.omega"), 0.5 / (1.0 / 12 + 0.125));
  EXPECT_CLOSE(run("world.kinetic + world.impact_loss"), 2);
  EXPECT_EQ(run.events(), "collide");
}

TEST(Pairs, MayPassThroughOrGainEnergy) {
  const auto speed_after = [](const std::string& rule) {
    return scene_of({disc_at("A", {-1, 0}, 0.1, {2, 0}), disc_at("B", {}, 0.1)}, {},
                    R"("gravity": 0, "collisions": {"pairs": [{"between": ["B", "A"], )" + rule + "}]}")
        .until(1)("B.vx");
  };
  EXPECT_CLOSE(speed_after(R"("collide": false)"), 0);
  EXPECT_CLOSE(speed_after(R"("restitution": 1.5)"), 2.5);
}

TEST(SmoothCorners, KeepTheSpeed) {
  const std::string smooth = R"("corners": "smooth", "halts": [{"when": "A.vx = 0"}])";
  EXPECT_CLOSE(
      scene_of({point_at("A", {-4, 4})}, {{{"points", {{-5, 5}, {0, 0}}}}, floor_of(0.2)}, smooth).to_halt()("A.x"),
      20);
  Trial block = scene_of({with(box_at("A", {-1, 0.1}, brick, {3, 0}), {{"turns", false}})},
                         {{{"points", {{-5, 0}, {0, 0}, {5, 5}}}}}, smooth);
  EXPECT_CLOSE(block.to_halt()("A.y"), 0.1 + 4.5 / g);
}

TEST(TrackCoefficients, MayDependOnThePlace) {
  const auto slide = [](const std::string& friction) {
    return scene_of({point_at("A", {}, {3, 0})}, {{{"y", "0"}, {"friction", {{"kinetic", friction}}}}});
  };
  EXPECT_CLOSE(slide("0.1 x").until(10)("A.x"), 3 / std::sqrt(0.1 * g));
  EXPECT_CLOSE(slide("x > 50 && x < 50.1 ? 0.5 : 0").until(30)("A.vx"), std::sqrt(9 - 0.1 * g));
}

}  // namespace
}  // namespace fb
