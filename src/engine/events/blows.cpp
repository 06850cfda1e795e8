#include "engine/events/blows.h"
#include "engine/dynamics/impacts.h"
#include "engine/observe/observation.h"
#include "numerics/roots.h"

namespace fb {
namespace {

/// The links, and the contacts that bear, with no bounce in them.
std::vector<Contact> holding_contacts(const RunState& state) {
  std::vector<Contact> holding;
  for (Contact contact : state.modes.contacts) {
    if (!contact.mode.closed || (contact.joins_bodies() && contact.load == 0)) continue;
    contact.law.restitution = 0;
    contact.law.restitution_varies = false;
    holding.push_back(contact);
  }
  return holding;
}

/// The scales must know of the blow, for what is left of it counts as rest beside them.
ImpactOutcome answer(const System& system, std::vector<Contact> holding, Scales scales, Motion& motion) {
  note_motion(system, motion, scales);
  return resolve_impacts(system, scales, {}, holding, motion);
}

void answer_and_tally(const System& system, RunState& state) {
  const std::vector<Contact> holding = holding_contacts(state);
  add_contact_impulses(system, holding, answer(system, holding, state.scales, state.motion).impulses, state.motion,
                       state.integrals);
  note_motion(system, state.motion, state.scales);
}

void push(const System& system, const Anchor& point, Vec2 impulse, Motion& motion) {
  Row row;
  point.add_to(row, impulse, motion);
  for (const Term& term : row.terms)
    motion.velocity(term.node) += system.inverse_mass_at(term.node, motion.time) * term.normal;
}

void tally_blow(PartRef action, std::size_t body, Vec2 impulse, Integrals& integrals) {
  if (!integrals.net_impulse.empty()) integrals.impulse[{body, {ForceKind::Applied, action}}] += impulse;
}

void push_apart(const System& system, const Burst& burst, double impulse, Motion& motion) {
  push(system, burst.first, -impulse * burst.direction, motion);
  push(system, burst.second, impulse * burst.direction, motion);
}

double parting_of(const Burst& burst, const Motion& motion) {
  return dot(burst.direction, burst.second.velocity(motion) - burst.first.velocity(motion));
}

// With w the parting speed that a unit impulse gives free bodies, J adds the speed J w and the energy J u + J² w / 2.
double impulse_if_free(const System& system, const Burst& burst, const Motion& motion) {
  Motion still = motion;
  for (std::size_t node = 0; node < still.size(); ++node) still.velocity(node) = {};
  push_apart(system, burst, 1, still);
  const double mobility = parting_of(burst, still);
  const double parting = parting_of(burst, motion);
  return ((burst.goal == Burst::Goal::Speed ? burst.amount
                                            : std::sqrt(parting * parting + 2 * mobility * burst.amount)) -
          parting) /
         mobility;
}

}  // namespace

void set_velocities(const System& system, PartRef action, const NewVelocities& settings, RunState& state) {
  for (const auto& [setting, value] : settings) {
    Vec2& velocity = state.motion.velocity(setting->node);
    const Vec2 was = velocity;
    velocity.*setting->axis = setting->scale * value;
    if (setting->node < system.body_count())
      tally_blow(action, setting->node, system.nodes[setting->node].mass_at(state.motion.time) * (velocity - was),
                 state.integrals);
  }
  answer_and_tally(system, state);
}

void give_kick(const System& system, PartRef action, const Kick& kick, RunState& state) {
  push(system, kick.point, kick.impulse, state.motion);
  tally_blow(action, kick.point.node, kick.impulse, state.integrals);
  answer_and_tally(system, state);
}

void give_burst(const System& system, PartRef action, const Burst& burst, RunState& state) {
  const double if_free = impulse_if_free(system, burst, state.motion);
  if (if_free == 0) return;
  const std::vector<Contact> holding = holding_contacts(state);
  const Signal shortfall = [&](double times) {
    Motion motion = state.motion;
    push_apart(system, burst, times * if_free, motion);
    answer(system, holding, state.scales, motion);
    if (burst.goal == Burst::Goal::Speed)
      return std::copysign(1.0, if_free) * (burst.amount - parting_of(burst, motion));
    // Summed node by node, so that a large energy of other bodies takes none of its digits.
    double gain = 0;
    for (std::size_t node = 0; node < motion.size(); ++node) {
      const Vec2 was = state.motion.velocity(node);
      gain +=
          system.nodes[node].mass_at(motion.time) * dot(motion.velocity(node) - was, motion.velocity(node) + was) / 2;
    }
    return burst.amount - gain;
  };
  double enough = 2;
  for (; !(shortfall(enough) < 0); enough *= 2) {
    if (enough > 1 / tolerance::resting)
      throw InputError("Its burst cannot part the two bodies, as something holds them together. Cut that too.");
  }
  const double impulse = if_free * locate_crossing(shortfall, enough > 2 ? enough / 2 : 0, enough, 0);
  push_apart(system, burst, impulse, state.motion);
  tally_blow(action, burst.first.node, -impulse * burst.direction, state.integrals);
  tally_blow(action, burst.second.node, impulse * burst.direction, state.integrals);
  answer_and_tally(system, state);
}

}  // namespace fb
