#include "engine/integrators/flight.h"

namespace fb {

std::span<const Arc> Flight::arcs_before(std::size_t node, double elapsed) const {
  const std::span<const Arc> own = std::span(arcs).subspan(first[node], first[node + 1] - first[node]);
  return {own.begin(), std::partition_point(own.begin() + 1, own.end(),
                                            [&](const Arc& arc) { return arc.parabola.begins < elapsed; })};
}

Vec2 Flight::component_at(std::size_t component, double elapsed) const {
  const Arc& arc = arcs_before(component / 2, elapsed).back();
  if (arc.leg != Arc::no_leg)
    return legs[arc.leg].step.component_at(2 * arc.node_in_leg + component % 2, elapsed - arc.parabola.begins);
  return component % 2 == 0 ? arc.parabola.position_at(elapsed) : arc.parabola.velocity_at(elapsed);
}

Flight::Toll Flight::toll_before(double elapsed) const {
  const auto next = std::ranges::lower_bound(tolls, elapsed, {}, &Toll::elapsed);
  return next == tolls.begin() ? Toll{} : *std::prev(next);
}

// Whatever touches or is linked is in a knot.
Modes Flight::modes_at(const System& system, const Modes& at_start, double elapsed) const {
  Modes modes{at_start.switches, {}, at_start.steering};
  for (const Leg& leg : legs) {
    if (elapsed <= leg.begins || leg.ends < elapsed) continue;
    leg.company->put_switches(system, leg.modes.switches, modes.switches);
    for (const Contact& contact : leg.modes.contacts) modes.contacts.push_back(leg.company->in_whole(contact));
  }
  sort_contacts(modes.contacts);
  return modes;
}

}  // namespace fb
