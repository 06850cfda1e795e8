#include "engine/core/scales.h"

namespace fb {

Scales starting_scales(const System& system) {
  Scales scales(system.nodes.size());
  for (std::size_t node = 0; node < scales.size(); ++node) {
    const Particle& particle = system.nodes[node];
    if (!system.is_free(node) && !particle.path) continue;
    scales[node].length = particle.size > 0 ? particle.size : system.nominal_length;
    scales[node].acceleration = particle.feels_gravity ? std::abs(system.parameters.gravity()) : 0;
  }
  note_motion(system, system.start, scales);
  return scales;
}

void note_motion(const System& system, const Motion& motion, Scales& scales) {
  for (std::size_t node = 0; node < scales.size(); ++node) {
    Scale& scale = scales[node];
    const Vec2 velocity = motion.velocity(node);
    if (dot(velocity, velocity) > scale.speed * scale.speed) scale.speed = norm(velocity);
    scale.length = std::max(scale.length, extent(motion.position(node) - system.start.position(node)));
  }
}

void note_accelerations(const System& system, std::span<const Vec2> accelerations, Scales& scales) {
  std::vector<std::pair<double, double>> force_and_mass(system.group_count);
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (!system.is_free(body)) continue;
    auto& [force, mass] = force_and_mass[system.nodes[body].group];
    force += system.nodes[body].mass * norm(accelerations[body]);
    mass += system.nodes[body].mass;
  }
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    const auto [force, mass] = force_and_mass[system.nodes[body].group];
    if (std::isfinite(force / mass)) scales[body].acceleration = std::max(scales[body].acceleration, force / mass);
    // A torque alone moves the rim.
    const std::optional<Turning>& turning = system.nodes[body].turning;
    if (!turning || !system.is_free(turning->node) || !is_finite(accelerations[turning->node])) continue;
    double& of_rim = scales[turning->node].acceleration;
    of_rim = std::max({of_rim, scales[body].acceleration, norm(accelerations[turning->node])});
  }
}

}  // namespace fb
