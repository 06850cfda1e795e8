#include "document/pace.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "document/round_numbers.h"
#include "engine/run/simulation.h"
#include "model/display_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

// In seconds of playback.
constexpr double first_timeline = 10;
constexpr double shortest_real_time_run = 0.4;
constexpr double comfortable_run = 4;
constexpr double longest_run = 60;

// The time in which the start changes noticeably: L/v or √(L/a) for the world's size L, or v/a for a lone point.
std::optional<double> time_scale(const Snapshot& start) {
  Box box;
  double speed = 0;
  double acceleration = 0;
  for (const BodyState& body : start.bodies) {
    box.include(body.position);
    speed = std::max(speed, norm(body.velocity));
    acceleration = std::max(acceleration, norm(body.acceleration));
  }
  for (const LinkState& link : start.links) {
    for (const Vec2 point : link.points) box.include(point);
  }
  if (box.is_empty()) return std::nullopt;
  const double size = box.low == box.high ? norm(box.low) : norm(box.high - box.low);
  const double scale = size > 0 ? std::min(size / speed, std::sqrt(size / acceleration)) : speed / acceleration;
  return std::isnormal(scale) ? std::optional(scale) : std::nullopt;
}

double rate_at_start(const World& world, const Snapshot& start) {
  const std::optional<double> scale = time_scale(start);
  if (!scale || (world.units() == UnitSystem::Si && *scale > 0.005 && *scale < 30)) return 1;
  return round_down(*scale * 1.5);
}

std::optional<double> time_to_stop(Simulation& simulation, std::size_t bodies, double limit,
                                   const std::function<bool()>& is_abandoned) {
  constexpr std::size_t steps_at_a_time = 20;
  const double start = simulation.time();
  for (std::size_t round = 0; round <= 600 / (bodies + 1) && !is_abandoned(); ++round) {
    const Progress progress = simulation.advance(start + limit, steps_at_a_time);
    if (progress == Progress::OutOfSteps) continue;
    if (progress != Progress::Reached && simulation.time() > start) return simulation.time() - start;
    break;
  }
  return std::nullopt;
}

}  // namespace

Pace choose_pace(const World& world, const std::shared_ptr<const System>& system,
                 const std::function<bool()>& is_abandoned) {
  const ParameterValues parameters(world);
  const auto given = [&](Key<Scalar> key) -> std::optional<double> {
    if (!world.view.has(key)) return std::nullopt;
    const double value = parameters.evaluate(world.view, key);
    return value > 0 ? std::optional(value) : std::nullopt;
  };
  Simulation simulation(system);
  const std::optional<double> given_rate = given(view_key::rate);
  double rate = given_rate.value_or(rate_at_start(world, simulation.snapshot()));

  const std::optional<double> to_stop =
      world.halts.empty() ? std::nullopt : time_to_stop(simulation, world.bodies.size(), 1e4 * rate, is_abandoned);
  const std::optional<double> length = to_stop ? to_stop : given(view_key::duration);
  if (!length) return {rate, first_timeline * rate};

  const bool suits_real_time =
      world.units() == UnitSystem::Si && *length >= shortest_real_time_run && *length <= longest_run;
  if (!given_rate) {
    rate = suits_real_time ? 1 : round_down(std::clamp(rate, 2.5 * *length / longest_run, *length / comfortable_run));
  }
  return {rate, to_stop ? 2 * *to_stop : *length};
}

}  // namespace fb
