// The solver's own methods, on islands with known answers.
#include <thread>

#include "engine/solver/mode_interior.h"
#include "engine/support/solved_start.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

using nlohmann::json;

// Discs of 1 kg touch in a row on a floor with μ = 0.4, and the first is pushed along it.
json pushed_row(int count, double push) {
  json file{{"collisions", {{"friction", 0}}}};
  file["tracks"].push_back({{"y", "0"}, {"friction", {{"kinetic", 0.4}}}});
  for (int i = 0; i < count; ++i)
    file["bodies"].push_back({{"name", "b" + std::to_string(i)}, {"radius", 0.25}, {"position", {0.5 * i, 0.25}}});
  file["forces"].push_back({{"type", "custom"}, {"body", "b0"}, {"x", push}});
  return file;
}

// The accelerations in the modes that the interior search alone finds, when it is given all contacts open.
std::vector<Vec2> accelerations_from_inside(const json& file) {
  const std::shared_ptr<const System> system = compile(world_from(file));
  RunState state = solved_start(*system);
  for (Contact& contact : state.modes.contacts) contact.mode.closed = true;
  std::vector<Vec2> accelerations;
  applied_accelerations(*system, state.modes, state.motion, accelerations);
  for (Island& island : closed_islands(*system, state.modes.contacts, state.motion)) {
    for (ContactPoint& point : island.points)
      point.mode = {point.law.two_sided, point.law.is_rough() ? FrictionMode::Stuck : FrictionMode::Smooth};
    island.judge_rank();
    EXPECT_TRUE(approach_modes_from_inside(island, accelerations));
    island.judge_rank();
    island.solve(accelerations);
  }
  return accelerations;
}

TEST(InteriorSearch, FindsThatARowSlidesAsOneOrNotAtAll) {
  for (const int count : {1, 2, 7, 60}) {
    for (const double share : {0.3, 0.99, 1.01, 5.0}) {
      const std::vector<Vec2> found = accelerations_from_inside(pushed_row(count, share * 0.4 * g * count));
      for (int i = 0; i < count; ++i)
        EXPECT_LT(norm(found[i] - Vec2{std::max(share - 1, 0.0) * 0.4 * g, 0}), 1e-11) << count << " " << share;
    }
  }
}

TEST(InteriorSearch, LetsARodPullWhereAContactCannot) {
  json file = pushed_row(5, -3 * 0.4 * g);
  file["bodies"][0]["position"][0] = -1;
  file["constraints"].push_back({{"type", "rod"}, {"between", {"b0", "b1"}}});
  const std::vector<Vec2> found = accelerations_from_inside(file);
  for (int i = 0; i < 5; ++i) EXPECT_LT(norm(found[i] - Vec2{i < 2 ? -0.2 * g : 0, 0}), 1e-11) << i;
}

// As at a peg on a thin lever, whose tangent passes through the lever's pivot.
TEST(Islands, APointThatNoPushCanMoveDoesNotHoldTheOthers) {
  const std::shared_ptr<const System> system = compile(world_from(pushed_row(3, 5 * g)));
  const RunState state = solved_start(*system);
  Buffer<Island> islands = closed_islands(*system, state.modes.contacts, state.motion);
  ASSERT_EQ(islands.size(), 1);
  Island& island = islands.front();
  std::vector<ContactPoint*> on_the_floor;
  island.remeasure([&](ContactPoint& point) {
    if (!point.law.is_rough()) return;
    on_the_floor.push_back(&point);
    if (on_the_floor.size() == 1) point.rows.terms.front().tangent = {};
  });
  std::vector<Vec2> accelerations(state.motion.size());
  island.judge_rank();
  island.solve(accelerations);
  ASSERT_EQ(on_the_floor.size(), 3);
  EXPECT_EQ(island.free_to_slip(on_the_floor), (std::vector{on_the_floor[1], on_the_floor[2]}));
}

// A hub is cut into parts, which must share its angle as well as its place.
TEST(Hubs, TurnAsOneWithAllThatIsWeldedToThem) {
  constexpr int count = 40;
  json file{{"freebody", 2}, {"gravity", 0}};
  file["bodies"].push_back({{"name", "H"}, {"shape", "disc"}, {"radius", 1}, {"mass", 2}, {"position", {0, 0}}});
  for (int i = 0; i < count; ++i) {
    const Vec2 place = turned({2, 0}, 2 * pi * i / count);
    file["bodies"].push_back({{"name", "b" + std::to_string(i)}, {"mass", 0.1}, {"position", {place.x, place.y}}});
    file["constraints"].push_back({{"type", "weld"}, {"between", {"H", "b" + std::to_string(i)}}});
  }
  file["forces"] = {{{"type", "torque"}, {"body", "H"}, {"torque", "3"}},
                    {{"type", "custom"}, {"body", "H"}, {"x", 12}}};
  for (const QuickPaths quick_paths : {QuickPaths::On, QuickPaths::Off}) {
    Trial run(parse_world(file.dump()), quick_paths);
    EXPECT_CLOSE(run.until(2)("H.omega"), 2 * 3 / (1 + count * 0.1 * 4));
    EXPECT_CLOSE(run("H.vx"), 2 * 12 / (2 + count * 0.1));
  }
}

TEST(Buffers, TakeOverTheMemoryOfEarlierOnes) {
  Recycler recycler;
  const Recycler::Shift shift(recycler);
  const auto place_of_one_with = [](std::size_t size) {
    return reinterpret_cast<std::uintptr_t>(Buffer<double>(size).data());
  };
  const std::uintptr_t first = place_of_one_with(100);
  const std::vector<double> would_have_taken_it(128);
  EXPECT_EQ(place_of_one_with(120), first);
  EXPECT_NE(place_of_one_with(129), first);
}

TEST(Buffers, OutliveTheirRecyclerAndPassBetweenThreads) {
  Buffer<int> kept;
  std::thread([&] {
    Recycler recycler;
    const Recycler::Shift shift(recycler);
    for (int i = 0; i < 100'000; ++i) kept.push_back(i);
    kept = Buffer<int>(kept.begin(), kept.begin() + 10);
  }).join();
  EXPECT_EQ(kept, (Buffer<int>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
}

}  // namespace
}  // namespace fb
