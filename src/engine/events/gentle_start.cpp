#include "engine/events/gentle_start.h"

#include <algorithm>

#include "engine/dynamics/mode_choice.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

bool is_at_rest(const Island& island, const Scale& scale, const Motion& motion, std::span<const Vec2> applied) {
  const auto is_still = [&](const Term& term) {
    return norm(motion.velocity(term.node)) <= tolerance::acceptable_breach * scale.typical_speed() &&
           (island.system().is_free(term.node) ||
            norm(applied[term.node]) <= tolerance::acceptable_breach * scale.acceleration);
  };
  return std::ranges::all_of(
      island.points, [&](const ContactPoint& point) { return std::ranges::all_of(point.rows.terms, is_still); });
}

// Moves the island's prescribed bodies to the time of `motion`, and gives the largest of their accelerations.
double move_drivers(const System& system, const Modes& modes, const Island& island, Motion& motion,
                    std::span<Vec2> accelerations) {
  double largest = 0;
  for (const ContactPoint& point : island.points) {
    for (const Term& term : point.rows.terms) {
      const Particle& body = system.nodes[term.node];
      if (!body.path) continue;
      place_on_path(system, modes, term.node, motion);
      accelerations[term.node] = body.path_acceleration(motion.time, body.path_switches.of(modes.switches));
      largest = std::max(largest, norm(accelerations[term.node]));
    }
  }
  return largest;
}

}  // namespace

void foresee_gentle_start(const Modes& modes, const Scales& scales, const Motion& now, std::span<const Vec2> applied,
                          Island& island) {
  if (!island.is_driven()) return;
  Scale scale;
  for (const ContactPoint& point : island.points) {
    scale.include({point.rows.size});
    for (const Term& term : point.rows.terms) scale.include(scales[term.node]);
  }
  if (!(scale.acceleration > 0) || !is_at_rest(island, scale, now, applied)) return;
  const double telling = tolerance::telling_acceleration * scale.acceleration;
  const double fall_time = std::sqrt(scale.length / scale.acceleration);
  constexpr int doublings = 24;
  Motion later = now;
  std::vector<Vec2> accelerations(applied.begin(), applied.end());
  for (int exponent = -doublings; exponent <= 0; ++exponent) {
    later.time = now.time + std::ldexp(fall_time, exponent);
    if (move_drivers(island.system(), modes, island, later, accelerations) < telling) continue;
    const Buffer<ContactPoint> present = island.points;
    measure(modes.contacts, later, island);
    const bool is_solved = choose_lasting_modes(island, accelerations) == ModeSearch::Found;
    island.remeasure([&, each = present.begin()](ContactPoint& point) mutable {
      const ContactMode mode = is_solved ? point.mode : each->mode;
      point = *each++;
      point.mode = mode;
    });
    return;
  }
}

}  // namespace fb
