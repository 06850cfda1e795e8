#include "engine/dynamics/mode_choice.h"

#include <algorithm>

#include "engine/dynamics/pivoting.h"
#include "engine/dynamics/projection.h"

namespace fb {
namespace {

void read_soft_pressure(Contact& contact, const ContactRows& rows, const ContactTolerance& tolerance,
                        const Trigger* trigger) {
  const double depth = soft_pressure(contact, rows) / contact.material.stiffness;
  if (std::abs(depth) > tolerance.touching) {
    contact.closed = depth > 0;
  } else if (trigger != nullptr && (trigger->limit == Limit::Gap || trigger->limit == Limit::Pressure)) {
    contact.closed = trigger->limit == Limit::Gap;
  }
}

}  // namespace

void read_friction_modes(const System& system, const Scales& scales, std::span<const Trigger> triggers, Jolt jolt,
                         std::vector<Contact>& contacts, Motion& motion) {
  ContactRows rows;
  // Stopping one contact can stop another that is tied to it, so look again until none stops.
  bool stopped_one = true;
  for (int pass = 0; stopped_one && pass < 4; ++pass) {
    if (pass > 0) match_velocities(system, contacts, motion);
    stopped_one = pass == 0;
    for (Contact& contact : contacts) {
      contact.friction_share = 1;
      if (!contact.is_soft() && !contact.is_rough()) continue;
      measure(system, contact, motion, rows);
      const ContactTolerance tolerance(scales, motion, rows);
      const Trigger* trigger = trigger_of(triggers, contact);
      if (contact.is_soft()) read_soft_pressure(contact, rows, tolerance, trigger);
      if (!contact.is_rough()) continue;
      const bool was_sliding = contact.friction == FrictionMode::Sliding;
      const bool has_stopped = jolt == Jolt::None && trigger != nullptr && trigger->limit == Limit::Friction &&
                               trigger->contact.friction == FrictionMode::Stuck;
      const double negligible =
          was_sliding && (jolt == Jolt::None || pass > 0) ? 100 * tolerance.speed_noise : tolerance.resting;
      if (has_stopped || std::abs(rows.slip) <= negligible) {
        stopped_one = stopped_one || was_sliding;
        if (contact.friction != FrictionMode::AtLimit) contact.friction = FrictionMode::Stuck;
      } else {
        contact.friction = FrictionMode::Sliding;
        contact.slip_sign = rows.slip > 0 ? 1 : -1;
      }
    }
  }
}

void press_as_if_smooth(Island& island, std::span<Vec2> accelerations) {
  const auto slides_on_wire = [](const ContactPoint& point) {
    return point.contact.two_sided && point.contact.friction == FrictionMode::Sliding;
  };
  if (std::ranges::none_of(island.points, slides_on_wire)) return;
  const std::vector<Vec2> applied = island.share_of(accelerations);
  for (ContactPoint& point : island.points) point.contact.friction_share = slides_on_wire(point) ? 0 : 1;
  island.analyse();
  island.solve(accelerations);
  for (ContactPoint& point : island.points) {
    point.contact.friction_share = 1;
    if (slides_on_wire(point)) point.contact.press_sign = point.normal_force < 0 ? -1 : 1;
  }
  island.put_back(applied, accelerations);
}

// Static friction holds up to μs·N. A contact that needs more, and is free to move, drops to μk·N, which may overload
// others in turn.
Coulomb choose_lasting_modes(Island& island, std::span<Vec2> accelerations) {
  const std::vector<Vec2> applied = island.share_of(accelerations);
  for (bool weakened = true; weakened;) {
    island.put_back(applied, accelerations);
    if (!pivot_to_solution(island, accelerations)) return Coulomb::Unsolved;
    weakened = false;
    for (ContactPoint& point : island.points) {
      if (!point.contact.closed || point.contact.friction != FrictionMode::AtLimit || point.broken) continue;
      const double noise = (island.is_driven() ? acceptable_breach : 1e-7) * island.motion_scale();
      point.broken = std::abs(point.tangent_motion(accelerations)) > noise || island.can_slip(point);
      const Friction& friction = point.contact.material.friction;
      weakened = weakened || (point.broken && friction.kinetic < friction.at_rest);
    }
  }
  for (ContactPoint& point : island.points) {
    if (point.broken && point.contact.friction == FrictionMode::AtLimit) point.contact.friction = FrictionMode::Sliding;
  }
  return Coulomb::Solved;
}

}  // namespace fb
