// The laws that bodies which turn obey, on seeded random worlds. FREEBODY_SEEDS=FIRST:COUNT runs others, or more.
#include <iostream>

#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "engine/support/trial.h"
#include "engine/support/turning_world.h"

namespace fb {
namespace {

constexpr double turning_duration = 1.5;
constexpr std::size_t turning_steps = 20'000;
constexpr double slack = 1e-7;

/// The sides of a shape with a radius round them. A round one has one side, of no length.
struct Hull {
  std::vector<Vec2> corners;
  double radius = 0;

  [[nodiscard]] Vec2 after(std::size_t i) const { return corners[(i + 1) % corners.size()]; }
};

Hull hull_of_body(const System& system, const Snapshot& now, std::size_t body) {
  const BodyState& state = now.bodies[body];
  Hull hull{corners_of(system, body, state), system.nodes[body].radius};
  if (hull.corners.empty()) hull.corners = {state.position + turned(system.nodes[body].probes[0].offset, state.angle)};
  return hull;
}

double distance_to_side(Vec2 point, Vec2 from, Vec2 to) {
  const double share = from == to ? 0 : std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
  return norm(point - from - share * (to - from));
}

// Sides that cross overlap by how far the nearest end has gone through.
double overlap_of(const Hull& one, const Hull& other) {
  double deepest = -infinity;
  for (std::size_t i = 0; i < one.corners.size(); ++i) {
    for (std::size_t j = 0; j < other.corners.size(); ++j) {
      const std::array ends{one.corners[i], one.after(i), other.corners[j], other.after(j)};
      const auto& [a, b, c, d] = ends;
      const double apart = std::min(
          {distance_to_side(a, c, d), distance_to_side(b, c, d), distance_to_side(c, a, b), distance_to_side(d, a, b)});
      const auto straddles = [](Vec2 p, Vec2 q, Vec2 from, Vec2 to) {
        const Vec2 along = direction(to - from);
        const auto [low, high] = std::minmax({cross(along, p - from), cross(along, q - from)});
        return low < -slack && high > slack;
      };
      deepest = std::max(deepest,
                         one.radius + other.radius + (straddles(a, b, c, d) && straddles(c, d, a, b) ? apart : -apart));
    }
  }
  return deepest;
}

double deepest_overlap(const RandomWorld& world, const System& system, const Snapshot& now) {
  double deepest = 0;
  for (std::size_t body = 0; body < now.bodies.size(); ++body) {
    const Hull hull = hull_of_body(system, now, body);
    for (std::size_t i = 0; i < hull.corners.size() && world.height_above_ground; ++i) {
      for (int part = 0; part < 20; ++part) {
        const Vec2 point = hull.corners[i] + (part / 20.0) * (hull.after(i) - hull.corners[i]);
        deepest = std::max(deepest, -world.height_above_ground(point - Vec2{0, hull.radius}));
      }
    }
    for (std::size_t other = 0; other < body; ++other) {
      if (system.exception_for(body_ref(body), body_ref(other)) == nullptr)
        deepest = std::max(deepest, overlap_of(hull, hull_of_body(system, now, other)));
    }
  }
  return deepest;
}

// Nothing if a law is broken.
std::optional<Snapshot> lawful_end(const RandomWorld& world) {
  Trial run(parse_world(world.file.dump()));
  const std::array<std::string, 3> kept{"world.px", "world.py", "world.angular_momentum"};
  const std::array at_start{run(kept[0]), run(kept[1]), run(kept[2])};
  const double energy = run("world.energy + world.impact_loss");
  double loss = 0;
  constexpr int looks = 15;
  for (int look = 1; look <= looks; ++look) {
    const Progress progress = run.simulation.advance(turning_duration * look / looks, turning_steps);
    const Snapshot now = run.simulation.snapshot();
    double work = 0;
    for (const ForceOnBody& force : now.forces) work += force.label.kind == ForceKind::Friction ? force.work : 0;
    const double scale = g * static_cast<double>(now.bodies.size());
    std::vector<std::pair<std::string, double>> breaches{
        {"it goes on: " + run.simulation.failure().value_or(Failure{}).message, progress == Progress::Reached ? 0 : 1},
        {"energy balances", std::abs(run("world.energy + world.impact_loss") - work - energy) / scale},
        {"impacts add no energy", (loss - run("world.impact_loss")) / scale},
        {"nothing overlaps", deepest_overlap(world, run.simulation.system(), now)}};
    loss = run("world.impact_loss");
    for (std::size_t i = 0; i < kept.size() && world.is_isolated; ++i)
      breaches.emplace_back(kept.at(i), std::abs(run(kept.at(i)) - at_start.at(i)));
    for (const auto& [law, breach] : breaches) {
      if (breach < slack) continue;
      ADD_FAILURE() << law << ": off by " << breach << " at t = " << now.time;
      return std::nullopt;
    }
  }
  return run.simulation.snapshot();
}

double departure_from(const Snapshot& plain, std::uint32_t seed, const Variation& variation, double turn = 0) {
  Simulation varied(compile(parse_world(random_turning_world(seed, variation, turn).file.dump())));
  if (varied.advance(turning_duration, 10 * turning_steps) != Progress::Reached) return infinity;
  const Snapshot end = varied.snapshot();
  double furthest = 0;
  for (std::size_t body = 0; body < end.bodies.size(); ++body) {
    const Vec2 position = turned(end.bodies[body].position - variation.shift, -turn);
    furthest = std::max({furthest, norm(Vec2{variation.mirror * position.x, position.y} - plain.bodies[body].position),
                         std::abs(variation.mirror * (end.bodies[body].angle - turn) - plain.bodies[body].angle) / 10});
  }
  return furthest;
}

TEST(RandomTurningWorlds, ObeyTheLawsOfMechanics) {
  const std::vector<std::uint32_t> seeds =
      seeds_to_run(200, {248, 449, 1845, 2194, 2330, 2918, 3608, 3745, 4261, 4547, 5534, 5560, 6458, 9273});
  std::size_t sensitive = 0;
  for (const std::uint32_t seed : seeds) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const RandomWorld world = random_turning_world(seed, {});
    if (seeds.size() == 1) std::cout << world.file << "\n";
    const std::optional<Snapshot> plain = lawful_end(world);
    if (!plain) continue;
    if (departure_from(*plain, seed, {.nudge = 1e-11}) > 1e-8) {
      ++sensitive;
      continue;
    }
    EXPECT_LT(departure_from(*plain, seed, {.mirror = -1}), 1e-7) << "mirrored";
    EXPECT_LT(departure_from(*plain, seed, {.shift = {100, -100}}, world.is_isolated ? 0.7 : 0), 1e-6)
        << "moved and turned";
  }
  std::cout << seeds.size() << " worlds: " << sensitive << " are too sensitive to compare\n";
  EXPECT_LE(sensitive, seeds.size() / 3 + 1);
}

}  // namespace
}  // namespace fb
