// Each quick path against the general one, and halts against none, on random worlds. crowds_test.cpp has flights.
#include <random>

#include "engine/support/random_world.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

using nlohmann::json;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 4294967296.0; }
  int below(int count) { return static_cast<int>(between(0, count)); }

 private:
  std::mt19937 engine_;
};

std::string numbered(int index) { return "b" + std::to_string(index); }

// No two are near each other.
json scattered_bodies(Dice& dice, int count, double decades_of_mass) {
  json bodies;
  for (int i = 0; i < count; ++i) {
    bodies.push_back({{"name", numbered(i)},
                      {"position", {i % 7 + dice.between(-0.3, 0.3), std::floor(i / 7.0) + dice.between(-0.3, 0.3)}},
                      {"mass", std::pow(10, dice.between(0, decades_of_mass))}});
  }
  return bodies;
}

double furthest_apart(const Simulation& a, const Simulation& b) {
  double furthest = 0;
  for (std::size_t i = 0; i < a.phase().size(); ++i) furthest = std::max(furthest, norm(a.phase()[i] - b.phase()[i]));
  return furthest;
}

void expect_same_without_quick_paths(const json& file, double time) {
  const World world = world_from(file);
  Trial quick(world);
  Trial general(world, QuickPaths::Off);
  EXPECT_LT(furthest_apart(quick.until(time).simulation, general.until(time).simulation), 1e-8);
  EXPECT_GT(general("world.kinetic"), 0);
}

TEST(QuickPaths, ALinkageMovesAsTheRowSolverSays) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const int count = 2 + dice.below(20);
    json file{{"bodies", scattered_bodies(dice, count, seed % 4)}};
    file["constraints"].push_back({{"type", "rod"}, {"between", {{-1, 1}, "b0"}}});
    for (int i = 1; i < count; ++i) {
      const json ends{numbered(i), numbered(std::max(i - 1 - dice.below(3), 0))};
      file["constraints"].push_back(dice.below(5) > 0 ? json{{"type", "rod"}, {"between", ends}}
                                                      : json{{"type", "cable"}, {"through", ends}});
    }
    if (count > 3 && seed % 2 == 0)
      file["constraints"].push_back({{"type", "rod"}, {"between", {{8, 5}, numbered(count - 1)}}});
    expect_same_without_quick_paths(file, 0.4);
  }
}

// A mark changes no motion, but has its disc measured, and its gaps searched, as any other shape's are.
TEST(QuickPaths, CentredDiscsTouchAsOtherRoundPartsDo) {
  double impacts = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    json file{{"freebody", 2},
              {"bodies", scattered_bodies(dice, 3, 1)},
              {"collisions", {{"restitution", seed % 2 * 0.5}, {"friction", 0.3}}}};
    file["tracks"].push_back({{"y", "-0.5"}});
    for (json& body : file["bodies"]) {
      body.update({{"shape", "disc"}, {"radius", dice.between(0.15, 0.2)}, {"omega", dice.between(-9, 9)}});
      body["velocity"] = {3 * (1 - body["position"][0].get<double>()), 0};
    }
    Trial quick(parse_world(file.dump()));
    for (json& body : file["bodies"]) body["marks"] = {{"spot", {0.1, 0}}};
    Trial general(parse_world(file.dump()));
    EXPECT_LT(furthest_apart(quick.until(0.6).simulation, general.until(0.6).simulation), 1e-8);
    impacts +=
        static_cast<double>(std::ranges::count(general.simulation.take_events(), EventKind::Collide, &Event::kind));
  }
  EXPECT_GT(impacts, 20);
}

TEST(QuickPaths, PinnedBodiesMoveAsTheRowSolverSays) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const int count = 1 + dice.below(12);
    json file{{"freebody", 2}, {"bodies", scattered_bodies(dice, count, seed % 3)}};
    for (int i = 0; i < count; ++i) {
      // Each is pinned to the ground or to an earlier one, at a point that neither has for its centre.
      const Vec2 pin{dice.between(0, 6), dice.between(0, 2)};
      const auto mark = [&](int body) {
        json& own = file["bodies"][body];
        own.update({{"shape", "disc"}, {"radius", 2}});
        own["marks"]["m" + std::to_string(i)] = {pin.x - own["position"][0].get<double>(),
                                                 pin.y - own["position"][1].get<double>()};
        return numbered(body) + ".m" + std::to_string(i);
      };
      file["constraints"].push_back(
          {{"type", "pin"},
           {"between", json::array({mark(i), i == 0 ? json{pin.x, pin.y} : json(mark(dice.below(i)))})}});
    }
    Trial quick(parse_world(file.dump()));
    Trial general(parse_world(file.dump()), QuickPaths::Off);
    EXPECT_LT(furthest_apart(quick.until(0.5).simulation, general.until(0.5).simulation), 1e-8);
  }
}

// Equal masses whirl evenly round a free hub, which stays where it is. Each rod pulls with m v² / L.
TEST(Hubs, OfManyRodsPullOnEachAlike) {
  json file{{"gravity", 0}, {"bodies", {{{"name", "hub"}, {"position", {0, 0}}, {"mass", 0.1}}}}};
  for (int i = 0; i < 90; ++i) {
    const Vec2 at = turned({2, 0}, 2 * pi * i / 90);
    file["bodies"].push_back(
        {{"name", numbered(i)}, {"position", {at.x, at.y}}, {"velocity", {-1.5 * at.y, 1.5 * at.x}}});
    file["constraints"].push_back(
        {{"type", "rod"}, {"name", "r" + std::to_string(i)}, {"between", {"hub", numbered(i)}}});
  }
  Trial run(world_from(file));
  EXPECT_CLOSE(run.until(1)("r7.tension"), 4.5);
  EXPECT_CLOSE(run("b0.x"), 2 * std::cos(1.5));
  EXPECT_TRUE(run.simulation.warnings().empty());
  // A push on the hub also moves half the mass of the rest: Σ m cos²θ.
  file["forces"].push_back({{"type", "custom"}, {"body", "hub"}, {"x", "1"}});
  EXPECT_CLOSE(Trial(world_from(file))("hub.ax"), 1 / (0.1 + 45));
}

TEST(QuickPaths, BatchesOfForcesPullAsEachWould) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const int count = 2 + dice.below(40);
    json file{{"bodies", scattered_bodies(dice, count, 1)}};
    if (seed % 2 == 0) file["gravitation"] = {{"G", 0.01}};
    for (int i = 0; i < 2 * count; ++i) {
      const int first = dice.below(count);
      file["bodies"][first]["gravity"] = dice.below(4) > 0;
      file["forces"].push_back({{"type", "spring"},
                                {"between", {numbered(first), numbered((first + 1 + dice.below(count - 1)) % count)}},
                                {"stiffness", dice.between(1, 20)},
                                {"length", dice.between(0.5, 3)},
                                {"damping", dice.below(2) * dice.between(0, 1)}});
    }
    expect_same_without_quick_paths(file, 0.3);
  }
}

TEST(QuickPaths, ChangeNoMixedWorld) {
  int compared = 0;
  const std::vector<std::uint32_t> seeds = seeds_to_run(150, {});
  for (const std::uint32_t seed : seeds) {
    Simulation general(compile(world_from(random_world(seed).file)), {}, QuickPaths::Off);
    Simulation nudged(compile(world_from(random_world(seed, {.nudge = 1e-11}).file)), {}, QuickPaths::Off);
    Simulation quick(compile(world_from(random_world(seed).file)));
    const Progress progress = general.advance(1);
    EXPECT_EQ(quick.advance(1), progress) << seed;
    if (progress != Progress::Reached || nudged.advance(1) != progress || furthest_apart(general, nudged) > 1e-8)
      continue;
    EXPECT_LT(furthest_apart(general, quick), 1e-7) << seed;
    ++compared;
  }
  EXPECT_GE(compared, 0.8 * static_cast<double>(seeds.size()));
}

void expect_same_with_idle_halts(json file, const std::string& body, double time) {
  Simulation plain(compile(world_from(file)));
  file["halts"] = {{{"when", body + ".x > 1e9"}},
                   {{"when", "t = 1e6"}},
                   {{"when", body + ".path > 1e9"}},
                   {{"on", "collide"}, {"count", 1'000'000}}};
  Simulation watched(compile(world_from(file)));
  EXPECT_EQ(plain.advance(time), watched.advance(time));
  EXPECT_EQ(plain.steps_taken(), watched.steps_taken());
  EXPECT_TRUE(std::ranges::equal(plain.phase(), watched.phase()));
}

TEST(IdleHalts, ChangeNoBitOfAResult) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    expect_same_with_idle_halts(random_world(seed).file, "B0", 1);
  }
  Dice dice(0);
  json gas{{"bodies", scattered_bodies(dice, 49, 1)}, {"collisions", json::object()}};
  for (json& body : gas["bodies"])
    body.update({{"radius", 0.15}, {"velocity", {dice.between(-4, 4), dice.between(-4, 4)}}});
  gas["tracks"].push_back({{"points", {{-1, -1}, {7, -1}, {7, 7}, {-1, 7}, {-1, -1}}}, {"restitution", 1}});
  expect_same_with_idle_halts(gas, "b0", 3);
}

}  // namespace
}  // namespace fb
