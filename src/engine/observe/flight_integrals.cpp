#include "engine/dynamics/excerpt.h"
#include "engine/integrators/flight.h"
#include "engine/observe/integrals.h"

namespace fb {
namespace {

void add_bounce(const System& system, const Event& event, Integrals& integrals) {
  if (!event.rebound || !event.other) return;
  const Rebound& rebound = *event.rebound;
  const bool moves = system.is_free(event.subject.index);
  const Vec2 impulse = moves ? system.nodes[event.subject.index].mass * (rebound.subject_after - rebound.subject_before)
                             : system.nodes[event.other->index].mass * (rebound.other_before - rebound.other_after);
  const Vec2 normal = dot(impulse, rebound.normal) * rebound.normal;
  const auto give = [&](PartRef body, PartRef source, double sign) {
    if (body.section != Section::Bodies) return;
    integrals.impulse[{body.index, {ForceKind::Normal, source}}] += sign * normal;
    integrals.impulse[{body.index, {ForceKind::Friction, source}}] += sign * (impulse - normal);
    if (system.is_free(body.index)) integrals.net_impulse[body.index] += sign * impulse;
  };
  give(event.subject, *event.other, 1);
  give(*event.other, event.subject, -1);
}

// On its parabolas, which are all that a fixed body has.
void add_weight(const System& system, const Flight& flight, double elapsed, std::size_t body, Integrals& integrals) {
  const Vec2 weight{0, -system.nodes[body].mass * system.parameters.gravity()};
  const std::span<const Arc> arcs = flight.arcs_before(body, elapsed);
  double duration = 0;
  double work = 0;
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    if (arcs[i].leg != Arc::no_leg) continue;
    const Parabola& parabola = arcs[i].parabola;
    const double ends = i + 1 < arcs.size() ? arcs[i + 1].parabola.begins : elapsed;
    duration += ends - parabola.begins;
    work += dot(weight, parabola.position_at(ends) - parabola.position);
  }
  if (!integrals.net_impulse.empty()) {
    integrals.impulse[{body, {ForceKind::Weight}}] += duration * weight;
    if (system.is_free(body)) integrals.net_impulse[body] += duration * weight;
  }
  if (integrals.net_work.empty()) return;
  integrals.work[{body, {ForceKind::Weight}}] += work;
  integrals.net_work[body] += work;
}

void add_gains(const Company& company, const Integrals& gained, Integrals& integrals) {
  const auto in_whole = [&](std::pair<std::size_t, ForceLabel> origin) {
    if (origin.second.source) origin.second.source = company.in_whole(*origin.second.source);
    return std::pair(company.nodes[origin.first], origin.second);
  };
  for (const auto& [origin, work] : gained.work) integrals.work[in_whole(origin)] += work;
  for (const auto& [origin, impulse] : gained.impulse) integrals.impulse[in_whole(origin)] += impulse;
  for (std::size_t body = 0; body < gained.net_work.size(); ++body)
    integrals.net_work[company.nodes[body]] += gained.net_work[body];
  for (std::size_t body = 0; body < gained.net_impulse.size(); ++body)
    integrals.net_impulse[company.nodes[body]] += gained.net_impulse[body];
  if (integrals.heat) *integrals.heat += gained.heat.value_or(0);
}

void add_part_of_leg(Excerpter& excerpter, const Leg& leg, const Scales& scales, double elapsed, Integrals& integrals) {
  const std::unique_ptr<const System> system = excerpter.cut(*leg.company);
  Dynamics dynamics(*system, QuickPaths::On);
  dynamics.adopt(leg.modes, leg.step.start);
  Scales own;
  for (const std::size_t node : leg.company->nodes) own.push_back(scales[node]);
  Integrals gained = integrals.blank(system->body_count());
  add_force_integrals(dynamics, leg.step, own, elapsed - leg.begins, gained);
  add_gains(*leg.company, gained, integrals);
}

}  // namespace

void add_flight_integrals(const System& system, const Step& step, const Scales& scales, double elapsed,
                          Integrals& integrals) {
  for (std::size_t body = 0; body < system.body_count() && system.parameters.gravity() != 0; ++body) {
    if (system.nodes[body].feels_gravity) add_weight(system, *step.flight, elapsed, body, integrals);
  }
  for (const Bounce& bounce : step.bounces_before(integrals.net_impulse.empty() ? 0 : elapsed)) {
    if (!bounce.is_in_a_knot) add_bounce(system, bounce.event, integrals);
  }
  Excerpter excerpter(system);
  for (const Leg& leg : step.flight->legs) {
    if (!leg.gained || leg.begins >= elapsed) continue;
    if (leg.ends < elapsed) add_gains(*leg.company, *leg.gained, integrals);
    if (leg.ends >= elapsed) add_part_of_leg(excerpter, leg, scales, elapsed, integrals);
  }
}

}  // namespace fb
