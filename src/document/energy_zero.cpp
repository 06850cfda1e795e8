#include "document/energy_zero.h"

#include <algorithm>
#include <cmath>

#include "document/round_numbers.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "model/display_kinds.h"

namespace fb {

double energy_zero(const System& system) {
  constexpr double fineness = 1e-5;
  if (system.world.view.has(view_key::energy_zero))
    return system.parameters.evaluate(system.world.view, view_key::energy_zero);
  Box bodies;
  for (std::size_t body = 0; body < system.body_count(); ++body) bodies.include(system.start.position(body));
  if (bodies.is_empty()) return 0;
  double lowest = infinity;
  for (std::size_t index = 0; index < system.surfaces.size(); ++index) {
    const Track& track = system.surfaces[index].track;
    // Of an endless one, what lies under the bodies and a little to each side.
    const double size = norm(bodies.high - bodies.low) + track.size() + system.nominal_length;
    const Box surroundings = is_finite(track.bounds().high)
                                 ? track.bounds()
                                 : Box{bodies.low - Vec2{size, 100 * size}, bodies.high + Vec2{size, size}};
    for (const std::vector<Vec2>& line : track_outline(system, index, surroundings, fineness * size)) {
      for (std::size_t point = 1; point < line.size(); ++point) {
        const double height = std::min(line[point - 1].y, line[point].y);
        const double round = snap_to(height, round_down(size / 100));
        if (line[point].x > line[point - 1].x || system.surfaces[index].is_wire)
          lowest = std::min(lowest, std::abs(round - height) < 2 * fineness * size ? round : height);
      }
    }
  }
  return std::isfinite(lowest) ? lowest : 0;
}

double potential_at_rest(const System& system, const Snapshot& instant, double zero) {
  double potential = 0;
  for (std::size_t body = 0; body < std::min(system.body_count(), instant.bodies.size()); ++body) {
    const Particle& node = system.nodes[body];
    if (!system.is_free(body) || !node.feels_gravity) continue;
    const double under_centre =
        node.radius + (node.outline ? system.parameters.evaluate(system.world.bodies[body], body_key::size).y / 2 : 0);
    potential +=
        instant.bodies[body].mass * system.parameters.gravity() * (zero + (system.surfaces.empty() ? 0 : under_centre));
  }
  return potential;
}

}  // namespace fb
