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

void check_constraints(const System& system, const Modes& modes, const Motion& before, const Motion& after) {
  for (const AppliedConstraint& constraint : system.constraints) {
    if (!modes.contacts[constraint.first_row].closed) continue;
    const std::optional<DeadEnd> end = constraint.law->dead_end(before, after);
    if (!end || end->body >= system.body_count()) continue;
    throw RunFailure({FailureKind::Singularity,
                      system.name_of(body_ref(end->body)) + " " + std::string(end->reached) + " " +
                          system.name_of(constraint.part) + ", which can run no further.",
                      {body_ref(end->body), constraint.part}});
  }
}

}  // namespace fb
