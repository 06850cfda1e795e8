#include "engine/events/corners.h"

#include <algorithm>

#include "engine/collision/contact_tolerance.h"
#include "engine/core/run_failure.h"
#include "engine/dynamics/impacts.h"
#include "engine/dynamics/mode_choice.h"

namespace fb {
namespace {

struct WayOut {
  double speed = 0;
  double acceleration = 0;
};

// None if the bead would be crushed.
WayOut way_out(const System& system, std::span<const Trigger> triggers, const RunState& state, std::size_t bead) {
  Modes modes = state.modes;
  Motion motion = state.motion;
  try {
    resolve_impacts(system, state.scales, triggers, modes.contacts, motion);
  } catch (const RunFailure&) {
    return {};
  }
  read_friction_modes(system, state.scales, triggers, Jolt::Impact, modes.contacts, motion);
  std::vector<Vec2> accelerations;
  applied_accelerations(system, modes, motion, accelerations);
  for (Island& island : closed_islands(system, modes.contacts, motion)) {
    if (!std::ranges::binary_search(island.free_nodes(), bead)) continue;
    press_as_if_smooth(island, accelerations);
    if (choose_lasting_modes(island, accelerations) != ModeSearch::Found) accelerations[bead] = {};
  }
  return {norm(motion.velocity(bead)), norm(accelerations[bead])};
}

}  // namespace

void choose_ways_out_of_corners(const System& system, std::span<const Trigger> triggers, ContactList& list,
                                RunState& state) {
  std::vector<Contact>& contacts = state.modes.contacts;
  std::vector<Contact> stops;
  std::ranges::copy_if(contacts, std::back_inserter(stops),
                       [](const Contact& contact) { return contact.kind == ContactKind::WireEnd; });
  for (const Contact& stop : stops) {
    const ContactRows rows = measured(system, stop, state.motion);
    const ContactTolerance tolerance(state.scales, state.motion, rows);
    // One that has just been drawn round the corner has made its choice.
    const bool is_drawn = std::ranges::any_of(triggers, [&](const Trigger& trigger) {
      return trigger.limit == Limit::Friction && trigger.contact.kind == stop.kind && trigger.contact.body == stop.body;
    });
    if (std::abs(rows.parting) > tolerance.resting) continue;
    const WayOut here = way_out(system, triggers, state, stop.body);
    const std::vector<Contact> uncrossed = contacts;
    list.cross_corner(stop);
    const WayOut there = way_out(system, triggers, state, stop.body);
    const bool is_knocked = std::max(here.speed, there.speed) > tolerance.resting;
    const double noise = tolerance::breaking_loose * tolerance.scale.acceleration;
    const bool is_better = is_knocked ? there.speed > here.speed + tolerance.resting
                                      : !is_drawn && there.acceleration > here.acceleration + noise;
    if (!is_better) contacts = uncrossed;
  }
}

}  // namespace fb
