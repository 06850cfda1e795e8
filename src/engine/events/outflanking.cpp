#include "engine/events/outflanking.h"

#include "engine/collision/contact_tolerance.h"
#include "engine/collision/shape_pairs.h"
#include "numerics/roots.h"

namespace fb {

void drop_outflanked(const System& system, const RunState& before, const Step& step, double elapsed, RunState& after) {
  std::erase_if(after.modes.contacts, [&](const Contact& contact) {
    if (contact.mode.closed || contact.kind == ContactKind::Constraint || contact.kind == ContactKind::Pair ||
        contact.law.is_soft())
      return false;
    ContactRows rows = measured(system, contact, after.motion);
    const double touching = ContactTolerance(after.scales, after.motion, rows).touching;
    if (!(rows.gap < -touching)) return false;
    Motion motion = after.motion;
    const Signal depth_earlier = [&](double by) {
      for (const Term& term : rows.terms) step.place(system, before.modes, elapsed - by, term.node, motion);
      measure(system, contact, motion, rows);
      return -rows.gap;
    };
    const std::optional<double> since = first_below(depth_earlier, 0, elapsed, touching);
    if (since) depth_earlier(*since);
    return since && rows.least_room() < -touching;
  });
}

}  // namespace fb
