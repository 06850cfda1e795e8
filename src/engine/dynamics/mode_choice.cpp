#include "engine/dynamics/mode_choice.h"

#include <algorithm>

#include "engine/collision/contact_tolerance.h"
#include "engine/dynamics/projection.h"

namespace fb {
namespace {

void read_soft_pressure(Contact& contact, const ContactRows& rows, const ContactTolerance& tolerance,
                        const Trigger* trigger) {
  const double depth = soft_pressure(contact.law, rows) / contact.law.stiffness;
  if (std::abs(depth) > tolerance.touching) {
    contact.mode.closed = depth > 0;
  } else if (trigger != nullptr && (trigger->limit == Limit::Gap || trigger->limit == Limit::Pressure)) {
    contact.mode.closed = trigger->limit == Limit::Gap;
  }
}

}  // namespace

// Stopping one contact can stop another that is tied to it, so it looks again until none stops.
Buffer<Island> read_friction_modes(const System& system, const Scales& scales, std::span<const Trigger> triggers,
                                   Jolt jolt, std::vector<Contact>& contacts, Motion& motion) {
  ContactRows rows;
  Buffer<Island> islands;
  bool stopped_one = true;
  for (std::size_t pass = 0; stopped_one && pass < contacts.size() + 2; ++pass) {
    if (pass > 0) match_velocities(system, contacts, motion, islands);
    stopped_one = pass == 0;
    for (Contact& contact : contacts) {
      if (!contact.law.is_soft() && !contact.law.is_rough()) continue;
      measure(system, contact, motion, rows);
      const ContactTolerance tolerance(scales, motion, rows);
      const Trigger* trigger = trigger_of(triggers, contact);
      if (contact.law.is_soft()) read_soft_pressure(contact, rows, tolerance, trigger);
      if (!contact.law.is_rough()) continue;
      ContactMode& mode = contact.mode;
      const bool was_sliding = mode.friction == FrictionMode::Sliding;
      const bool has_stopped = jolt == Jolt::None && trigger != nullptr && trigger->limit == Limit::Friction &&
                               trigger->contact.mode.friction == FrictionMode::Stuck;
      const bool is_undisturbed = was_sliding && (jolt == Jolt::None || pass > 0);
      const double negligible = is_undisturbed ? tolerance::stopped_slip * tolerance.speed_noise : tolerance.resting;
      if (has_stopped || std::abs(rows.slip) <= negligible) {
        stopped_one = stopped_one || (was_sliding && mode.closed);
        if (mode.friction != FrictionMode::AtLimit) mode.friction = FrictionMode::Stuck;
      } else {
        mode.friction = FrictionMode::Sliding;
        mode.slip_sign = rows.slip > 0 ? 1 : -1;
      }
    }
  }
  return islands;
}

void press_as_if_smooth(Island& island, std::span<Vec2> accelerations) {
  std::vector<ContactPoint*> beads;
  for (ContactPoint& point : island.points) {
    if (point.law.two_sided && point.mode.friction == FrictionMode::Sliding) beads.push_back(&point);
  }
  if (beads.empty()) return;
  const Buffer<Vec2> applied = island.share_of(accelerations);
  for (ContactPoint* bead : beads) bead->mode.friction = FrictionMode::Smooth;
  island.judge_rank();
  island.solve(accelerations);
  for (ContactPoint* bead : beads) {
    bead->mode.friction = FrictionMode::Sliding;
    bead->mode.press_sign = bead->force.normal < 0 ? -1 : 1;
  }
  island.put_back(applied, accelerations);
}

// Static friction holds up to μs·N. A point that needs more, and is free to move, drops to μk·N, which may overload
// others in turn.
ModeSearch choose_lasting_modes(Island& island, std::span<Vec2> accelerations) {
  const Buffer<Vec2> applied = island.share_of(accelerations);
  ModeSearch solution = ModeSearch::None;
  for (bool weakened = true; weakened;) {
    island.put_back(applied, accelerations);
    solution = choose_modes(island, accelerations);
    if (solution == ModeSearch::None || (solution == ModeSearch::Strained && is_wedged(island))) return solution;
    weakened = false;
    const double noise =
        (island.is_driven() ? tolerance::acceptable_breach : tolerance::breaking_loose) * island.motion_scale();
    const auto break_loose = [&](ContactPoint& point) {
      point.broken = true;
      weakened = weakened || point.law.friction.kinetic < point.law.friction.at_rest;
    };
    std::vector<ContactPoint*> on_the_brink;
    for (ContactPoint& point : island.points) {
      if (!point.mode.closed || point.mode.friction != FrictionMode::AtLimit || point.broken) continue;
      const double onward = point.mode.slip_sign * point.tangent_motion(accelerations);
      if (onward > noise) {
        break_loose(point);
      } else if (onward >= -noise) {
        on_the_brink.push_back(&point);
      }
    }
    for (ContactPoint* point : island.free_to_slip(std::move(on_the_brink))) break_loose(*point);
  }
  for (ContactPoint& point : island.points) {
    if (point.broken && point.mode.friction == FrictionMode::AtLimit) point.mode.friction = FrictionMode::Sliding;
  }
  return ModeSearch::Found;
}

double load_of(const Island& island, const ContactPoint& point) {
  return point.force.normal > tolerance::acceptable_breach * island.force_scale(point) ? point.force.normal : 0;
}

}  // namespace fb
