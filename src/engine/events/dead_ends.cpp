#include "engine/events/dead_ends.h"

#include "engine/core/run_failure.h"

namespace fb {

// Beyond about 1e150, squares overflow.
void check_range(const System& system, const Motion& motion) {
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    const Vec2 position = motion.position(body);
    const Vec2 velocity = motion.velocity(body);
    if (dot(position, position) + dot(velocity, velocity) < 1e280 || system.nodes[body].path) continue;
    throw RunFailure({FailureKind::NotFinite,
                      "The motion of " + system.name_of(body_ref(body)) + " has grown too large for numbers to hold.",
                      {body_ref(body)}});
  }
}

// Adaptive steps close in on the pulley, and a fixed one goes straight through it.
void check_pulleys(const System& system, const Modes& modes, const Motion& before, const Motion& after) {
  for (std::size_t index = 0; index < system.tethers.size(); ++index) {
    const Tether& cable = system.tethers[index];
    if (cable.nodes.size() < 3 || !modes.contacts[index].closed) continue;
    for (std::size_t i = 1; i < cable.nodes.size(); ++i) {
      const std::size_t from = cable.nodes[i - 1];
      const std::size_t to = cable.nodes[i];
      const Vec2 was = before.position(to) - before.position(from);
      const Vec2 is = after.position(to) - after.position(from);
      const double nothing = 1e-9 * cable.length;
      const bool has_passed = dot(was, is) < 0 && std::abs(cross(was, is)) < nothing * norm(was - is);
      if (norm(was) < nothing || (norm(is) >= nothing && !has_passed)) continue;
      const PartRef body = body_ref(norm(before.velocity(from)) >= norm(before.velocity(to)) ? from : to);
      if (body.index >= system.body_count()) continue;
      throw RunFailure({FailureKind::Singularity,
                        system.name_of(body) + " has reached a pulley or an end of " + system.name_of(cable.part) +
                            ", which can run no further.",
                        {body, cable.part}});
    }
  }
}

}  // namespace fb
