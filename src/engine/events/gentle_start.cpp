#include "engine/events/gentle_start.h"

#include <algorithm>

#include "engine/dynamics/mode_choice.h"

namespace fb {
namespace {

bool is_at_rest(const System& system, const Island& island, const Scales& scales, const Motion& motion,
                std::span<const Vec2> applied) {
  const auto is_still = [&](const Term& term) {
    return norm(motion.velocity(term.node)) <= acceptable_breach * scales.fall_speed() &&
           (system.is_free(term.node) || norm(applied[term.node]) <= acceptable_breach * scales.acceleration);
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
      accelerations[term.node] = body.path->second_derivative(motion.time, body.path_switches.of(modes.switches));
      largest = std::max(largest, norm(accelerations[term.node]));
    }
  }
  return largest;
}

}  // namespace

void foresee_gentle_start(const System& system, const Modes& modes, const Scales& scales, const Motion& now,
                          std::span<const Vec2> applied, Island& island) {
  if (!island.is_driven() || !(scales.fall_speed() > 0) || !is_at_rest(system, island, scales, now, applied)) return;
  // Well above the noise, and so early that nothing has moved by much.
  const double telling = 1e-5 * scales.acceleration;
  const double fall_time = scales.length / scales.fall_speed();
  constexpr int doublings = 24;
  Motion later = now;
  std::vector<Vec2> accelerations(applied.begin(), applied.end());
  for (int exponent = -doublings; exponent <= 0; ++exponent) {
    later.time = now.time + std::ldexp(fall_time, exponent);
    if (move_drivers(system, modes, island, later, accelerations) < telling) continue;
    Island ahead(system, island.points);
    ahead.measure(later);
    if (choose_lasting_modes(ahead, accelerations) != Coulomb::Solved) return;
    for (std::size_t i = 0; i < island.points.size(); ++i) island.points[i].contact = ahead.points[i].contact;
    return;
  }
}

}  // namespace fb
