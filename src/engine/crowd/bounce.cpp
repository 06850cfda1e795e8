#include "engine/crowd/bounce.h"

namespace fb {

PlainBounce::PlainBounce(const System& system, const std::vector<Flier>& fliers, double now, const Vec2& normal,
                         std::size_t body, std::optional<std::size_t> other)
    : system_(system), fliers_(fliers), now_(now) {
  const Parabola& arc = fliers[body].arc;
  rebound = {arc.position_at(now) - system.nodes[body].radius * normal, normal, arc.velocity_at(now)};
  if (other) rebound.other_before = fliers[*other].arc.velocity_at(now);
  add(body, 1);
  if (other) add(*other, -1);
}

// Friction acts on the rim, where spin takes ω r from the slip.
void PlainBounce::add(std::size_t body, double side) {
  const Particle& node = system_.nodes[body];
  row_.add_term(body, side * rebound.normal, side * left_of(rebound.normal));
  if (node.turning) row_.terms.push_back(node.turning->term(0, -node.radius));
}

bool PlainBounce::strike(const ContactLaw& law, double slowest) {
  double approach = 0;
  double slip = 0;
  double mobility = 0;
  double mobility_across = 0;
  for (const Term& term : row_.terms) {
    const Vec2 velocity = fliers_[term.node].arc.velocity_at(now_);
    approach -= dot(term.normal, velocity);
    slip += dot(term.tangent, velocity);
    mobility += system_.inverse_mass[term.node] * dot(term.normal, term.normal);
    mobility_across += system_.inverse_mass[term.node] * dot(term.tangent, term.tangent);
  }
  if (law.is_soft() || law.varying != nullptr || law.restitution > 1 || !(law.restitution * approach > slowest))
    return false;
  const double push = (1 + law.restitution) * approach / mobility;
  const double friction =
      -std::clamp(slip / mobility_across, -law.friction.kinetic * push, law.friction.kinetic * push);
  for (const Term& term : row_.terms) {
    const Vec2 before = fliers_[term.node].arc.velocity_at(now_);
    const Vec2 impulse = push * term.normal + friction * term.tangent;
    const Vec2 after = before + system_.inverse_mass[term.node] * impulse;
    if (!system_.nodes[term.node].is_angle)
      (&term == row_.terms.data() ? rebound.subject_after : rebound.other_after) = after;
    if (!system_.is_free(term.node)) continue;
    loss -= dot(impulse, before + after) / 2;
    turns.push_back({term.node, after});
  }
  return true;
}

}  // namespace fb
