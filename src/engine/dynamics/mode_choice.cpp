#include "engine/dynamics/mode_choice.h"

#include <algorithm>

#include "engine/dynamics/pivoting.h"
#include "engine/dynamics/projection.h"

namespace fb {
namespace {

void read_soft_pressure(Contact& contact, const ContactFrame& frame, const ContactTolerance& tolerance,
                        const Trigger* trigger) {
  const double depth = soft_pressure(contact, frame) / contact.material.stiffness;
  if (std::abs(depth) > tolerance.touching) {
    contact.closed = depth > 0;
  } else if (trigger != nullptr && (trigger->limit == Limit::Gap || trigger->limit == Limit::Pressure)) {
    contact.closed = trigger->limit == Limit::Gap;
  }
}

}  // namespace

void read_grips(const System& system, const Scales& scales, std::span<const Trigger> triggers, Jolt jolt,
                std::vector<Contact>& contacts, Motion& motion) {
  ContactFrame frame;
  // Stopping one contact can stop another that is tied to it, so look again until none stops.
  bool stopped_one = true;
  for (int pass = 0; stopped_one && pass < 4; ++pass) {
    if (pass > 0) match_velocities(system, contacts, motion);
    stopped_one = pass == 0;
    for (Contact& contact : contacts) {
      contact.friction_share = 1;
      if (!contact.is_soft() && !contact.is_rough()) continue;
      measure(system, contact, motion, frame);
      const ContactTolerance tolerance(scales, motion, frame);
      const Trigger* trigger = trigger_of(triggers, contact);
      if (contact.is_soft()) read_soft_pressure(contact, frame, tolerance, trigger);
      if (!contact.is_rough()) continue;
      const bool was_sliding = contact.grip == Grip::Sliding;
      const bool has_stopped = jolt == Jolt::None && trigger != nullptr && trigger->limit == Limit::Friction &&
                               trigger->contact.grip == Grip::Stuck;
      const double negligible =
          was_sliding && (jolt == Jolt::None || pass > 0) ? 100 * tolerance.speed_noise : tolerance.resting;
      if (has_stopped || std::abs(frame.slip) <= negligible) {
        stopped_one = stopped_one || was_sliding;
        if (contact.grip != Grip::AtLimit) contact.grip = Grip::Stuck;
      } else {
        contact.grip = Grip::Sliding;
        contact.slip_sign = frame.slip > 0 ? 1 : -1;
      }
    }
  }
}

void press_as_if_smooth(Island& island, std::span<Vec2> accelerations) {
  const auto slides_on_wire = [](const Touch& touch) {
    return touch.contact.two_sided && touch.contact.grip == Grip::Sliding;
  };
  if (std::ranges::none_of(island.touches, slides_on_wire)) return;
  const std::vector<Vec2> applied = island.share_of(accelerations);
  for (Touch& touch : island.touches) touch.contact.friction_share = slides_on_wire(touch) ? 0 : 1;
  island.analyse();
  island.solve(accelerations);
  for (Touch& touch : island.touches) {
    touch.contact.friction_share = 1;
    if (slides_on_wire(touch)) touch.contact.press_sign = touch.normal_force < 0 ? -1 : 1;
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
    for (Touch& touch : island.touches) {
      if (!touch.contact.closed || touch.contact.grip != Grip::AtLimit || touch.broken) continue;
      const double noise = (island.is_driven() ? acceptable_breach : 1e-7) * island.motion_scale();
      touch.broken = std::abs(touch.tangent_motion(accelerations)) > noise || island.can_slip(touch);
      const Friction& friction = touch.contact.material.friction;
      weakened = weakened || (touch.broken && friction.kinetic < friction.at_rest);
    }
  }
  for (Touch& touch : island.touches) {
    if (touch.broken && touch.contact.grip == Grip::AtLimit) touch.contact.grip = Grip::Sliding;
  }
  return Coulomb::Solved;
}

}  // namespace fb
