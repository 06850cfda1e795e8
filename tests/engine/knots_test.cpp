// Crowds whose parts go at their own pace, against the same crowds in steps of the whole world.
#include <random>

#include "engine/core/system.h"
#include "engine/support/random_world.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

using nlohmann::json;

class Fairground {
 public:
  Fairground(std::uint32_t seed, double nudge) : random_(seed), nudge_(nudge) {
    file["freebody"] = 2;
    if (seed % 5 != 0) file["collisions"] = {{"restitution", between(0, 1)}, {"friction", seed % 2 * between(0, 0.6)}};
    if (seed % 11 == 1) file["collisions"].update({{"model", "soft"}, {"stiffness", 2e4}, {"damping", 20}});
    const json material{{"restitution", between(0, 0.8)}, {"friction", {{"kinetic", between(0, 0.6)}}}};
    json floor = seed % 3 == 0 ? json{{"y", "0.1 sin(x)"}}
                               : json{{"points", {{-1, 9}, {-1, 0.1}, {8, -0.2}, {12, 0}, {21, 0}, {21, 9}}}};
    floor.update(material);
    file["tracks"].push_back(floor);
    for (int index = 0; index < 20; ++index) add_body(index);
  }

  json file;

 private:
  double between(double low, double high) { return low + (high - low) * static_cast<double>(random_()) / 4294967296.0; }

  void add_body(int index) {
    const std::string name = "b" + std::to_string(index);
    const json position{index + nudge_ * std::sin(index), between(0.5, 1.5) + nudge_};
    json body{{"name", name}, {"position", position}, {"mass", between(0.5, 3)}};
    const double shape = between(0, 10);
    if (shape > 1) body["radius"] = between(0.1, 0.3);
    if (shape > 4) body["shape"] = "disc";
    if (shape > 8) {
      body.erase("radius");
      body.update({{"shape", "box"}, {"size", {between(0.2, 0.5), 0.3}}, {"angle", between(0, 3)}});
    }
    const double link = between(0, 20);
    const json ends{name, index > 4 && link < 3 && !is_last_fixed_ ? json("b" + std::to_string(index - 1))
                                                                   : json{index + 0.3, 2.0}};
    is_last_fixed_ = index > 4 && link > 17;
    body.update(is_last_fixed_ ? json{{"fixed", true}} : json{{"velocity", {between(-3, 3), between(-2, 2)}}});
    file["bodies"].push_back(body);
    if (link < 1.5 || (link > 3 && link < 4))
      file["forces"].push_back(
          {{"type", "spring"}, {"between", ends}, {"stiffness", 30}, {"damping", 0.5}, {"acts", "pull"}});
    if (link > 1.5 && link < 3) file["constraints"].push_back({{"type", "rod"}, {"between", ends}});
    if (link > 4 && link < 5) file["constraints"].push_back({{"type", "cable"}, {"through", ends}, {"length", 1.8}});
    if (link > 5 && link < 6)
      file["forces"].push_back({{"type", "drag"}, {"body", name}, {"linear", 1}, {"from", 0.43}});
    if (link > 6 && link < 7) file["forces"].push_back({{"type", "custom"}, {"body", name}, {"x", "3 sin(9t) + b0.y"}});
  }

  std::mt19937 random_;
  double nudge_;
  bool is_last_fixed_ = false;
};

const std::vector<std::string> compared_readings{"world.energy",
                                                 "world.thermal",
                                                 "b1.path",
                                                 "b2.net.work",
                                                 "b3.gravity.work",
                                                 "b4.friction.work",
                                                 "b12.normal.impulse.y",
                                                 "b1.net.impulse.x",
                                                 "b3.gravity.impulse",
                                                 "b2.normal",
                                                 "b4.ay",
                                                 "highest(b3.speed)",
                                                 "integral(b2.y)"};

// The readings and the motion every 0.1 s, and the time of each halt.
std::vector<double> history_of(const json& file, QuickPaths quick_paths, std::size_t* steps = nullptr) {
  const std::shared_ptr<const System> system = compile(parse_world(file.dump()));
  std::vector<Quantity> quantities;
  Tallies tallies;
  for (const std::string& formula : compared_readings) tallies |= quantities.emplace_back(*system, formula).tallies();
  Simulation run(system, tallies, quick_paths);
  std::vector<double> history;
  for (int frame = 1; frame <= 10; ++frame) {
    while (run.advance(0.1 * frame) == Progress::Halted) history.push_back(run.time());
    for (const Quantity& quantity : quantities) history.push_back(run.value(quantity));
    for (const Vec2 value : run.phase()) history.insert(history.end(), {value.x, value.y});
  }
  history.push_back(run.failure() ? 1 : 0);
  if (steps != nullptr) *steps = run.steps_taken();
  return history;
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = a.size() == b.size() ? 0 : infinity;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    largest =
        std::isnan(a[i] - b[i]) ? infinity : std::max(largest, std::abs(a[i] - b[i]) / std::max(std::abs(a[i]), 1.0));
  return largest;
}

TEST(Knots, ChangeNoMotionReadingOrHalt) {
  const std::vector<std::uint32_t> seeds = seeds_to_run(24, {});
  std::size_t compared = 0;
  for (const std::uint32_t seed : seeds) {
    const auto world = [&](double nudge) {
      json file = Fairground(seed, nudge).file;
      file["halts"] = {{{"when", "b1.y = 0.45"}}, {{"when", "b2.vy > 0"}}, {{"when", "b4.normal > 1"}}};
      return file;
    };
    std::size_t steps = 0;
    std::size_t flights = 0;
    const std::vector<double> general = history_of(world(0), QuickPaths::Off, &steps);
    if (largest_difference(general, history_of(world(1e-11), QuickPaths::Off)) > 1e-7) continue;
    EXPECT_LT(largest_difference(general, history_of(world(0), QuickPaths::On, &flights)), 1e-6) << seed;
    compared += flights < steps ? 1 : 0;
  }
  EXPECT_GE(2 * compared, seeds.size());
}

TEST(Knots, AreTheSameWhenRestoredLongAfter) {
  const World world = parse_world(Fairground(2, 0).file.dump());
  Trial whole(world);
  std::vector<Checkpoint> checkpoints;
  for (int frame = 1; frame < 8; ++frame) checkpoints.push_back(whole.until(0.2 * frame).simulation.checkpoint());
  whole.until(3);
  for (const Checkpoint& checkpoint : checkpoints) {
    Trial resumed(world);
    resumed.simulation.restore(checkpoint);
    EXPECT_EQ(resumed.until(3)("b2.net.work"), whole("b2.net.work"));
    EXPECT_TRUE(std::ranges::equal(resumed.simulation.phase(), whole.simulation.phase()));
  }
}

// Each stops after v / μg, at v² / 2μg.
TEST(Knots, EachOfACrowdSkidsToItsOwnStop) {
  json file{{"tracks", {{{"y", "0"}, {"friction", {{"kinetic", 0.5}}}}}}};
  for (int index = 0; index < 200; ++index)
    file["bodies"].push_back(
        {{"name", "b" + std::to_string(index)}, {"position", {0, 0}}, {"velocity", {1 + 0.01 * index, 0}}});
  Trial run(world_from(file));
  const std::vector<Event> events = run.until(1).simulation.take_events();
  ASSERT_EQ(events.size(), 200U);
  for (std::size_t index = 0; index < events.size(); ++index) {
    const double speed = 1 + 0.01 * static_cast<double>(index);
    EXPECT_CLOSE(events[index].time, speed / (0.5 * g));
    EXPECT_EQ(events[index].subject, body_ref(index));
    EXPECT_CLOSE(run.simulation.phase()[2 * index].x, speed * speed / g);
  }
  EXPECT_CLOSE(run("b100.friction.work"), -2);
  EXPECT_LT(run.simulation.steps_taken(), 200U);
}

// Knots that have long been quiet take long steps. Each disc meets the kerb's corner with its centre 6 cm short of it.
TEST(Knots, DoNotStepOverALowKerbAfterALongSlide) {
  const auto speed_of = [](std::size_t index) { return 1 + 0.37 * static_cast<double>(index); };
  json file{{"tracks", {{{"y", "0"}}, {{"points", {{1000, 0}, {1000, 0.02}, {1000.001, 0.02}, {1000.001, 0}}}}}}};
  for (std::size_t index = 0; index < 30; ++index) {
    file["bodies"].push_back({{"radius", 0.1}, {"position", {0, 0.1}}, {"velocity", {speed_of(index), 0}}});
  }
  Trial run(world_from(file));
  std::map<std::size_t, double> first_landings;
  for (const Event& event : run.until(1001).simulation.take_events()) {
    if (event.kind == EventKind::Land) first_landings.try_emplace(event.subject.index, event.time);
  }
  ASSERT_EQ(first_landings.size(), 30);
  for (const auto& [index, time] : first_landings) EXPECT_CLOSE(time, (1000 - 0.06) / speed_of(index)) << index;
}

// Dropped from h, each rises again to e² h, where e is the floor's at its own place.
TEST(Knots, TakeTheBouncesOnAFloorThatVaries) {
  json file{{"freebody", 2}, {"tracks", {{{"y", "0"}, {"restitution", "0.3 + x/50"}}}}};
  for (int index = 0; index < 20; ++index)
    file["bodies"].push_back({{"name", "b" + std::to_string(index)}, {"position", {index, 1 + 0.01 * index}}});
  Trial run(parse_world(file.dump()));
  EXPECT_CLOSE(run.until(0.6)("b10.energy"), 0.25 * 1.1 * g);
}

TEST(Knots, PassOnTheirWarningsByName) {
  json file{{"tracks", {{{"name", "floor"}, {"y", "0"}}, {{"name", "wall"}, {"points", {{30, -1}, {30, 5}}}}}}};
  for (int index = 0; index < 20; ++index)
    file["bodies"].push_back({{"name", "b" + std::to_string(index)}, {"position", {index, 1 + 0.1 * index}}});
  file["bodies"].push_back({{"name", "runner"}, {"position", {30.55, 3}}, {"velocity", {-1, 0}}});
  Trial run(world_from(file));
  const std::vector<std::string> warnings = run.until(1).simulation.warnings();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with("runner goes through the back of wall")) << warnings[0];
}

}  // namespace
}  // namespace fb
