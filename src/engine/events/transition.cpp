#include "engine/events/transition.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "engine/dynamics/contact_list.h"
#include "engine/dynamics/impacts.h"
#include "engine/dynamics/mode_choice.h"
#include "engine/dynamics/pivoting.h"
#include "engine/dynamics/projection.h"
#include "engine/events/event_log.h"
#include "engine/events/gentle_start.h"
#include "engine/observe/observation.h"

namespace fb {
namespace {

class Transition {
 public:
  Transition(const System& system, std::span<const Trigger> triggers, RunState& state, EventReport& report)
      : system_(system),
        triggers_(triggers),
        state_(state),
        contacts_(state.modes.contacts),
        before_(contacts_),
        report_(report),
        list_(system, state.scales, state.motion, contacts_, triggers) {}

  void run(std::span<const Contact> candidates) {
    const double energy_before = kinetic_energy(system_, state_.motion);
    list_.update(candidates);
    place_on_constraints(system_, contacts_, state_.scales, state_.motion);
    choose_ways_out_of_corners();
    std::vector<Impact> impacts;
    constexpr int most_attempts = 6;
    for (int attempt = 1;; ++attempt) {
      const ImpactOutcome struck = resolve_impacts(system_, state_.scales, triggers_, contacts_, state_.motion);
      impacts.insert(impacts.end(), struck.impacts.begin(), struck.impacts.end());
      warn_if_unsolved(struck.coulomb);
      const Jolt jolt = impacts.empty() && attempt == 1 ? Jolt::None : Jolt::Impact;
      state_.scales.note_speeds(state_.motion);
      list_.drop_departing();
      read_friction_modes(system_, state_.scales, triggers_, jolt, contacts_, state_.motion);
      if (jolt == Jolt::Impact) choose_switches(system_, state_.motion, state_.modes.switches);
      if (choose_modes(jolt, attempt == most_attempts)) break;
    }
    std::erase_if(contacts_,
                  [](const Contact& contact) { return contact.shape == ContactShape::WireEnd && !contact.closed; });
    state_.impact_loss += energy_before - kinetic_energy(system_, state_.motion);
    state_.impacts += log_events(system_, state_.motion.time, before_, impacts, contacts_, report_.events);
  }

 private:
  // A bead at rest in a corner can be knocked along either piece. It takes the one on which it leaves faster.
  void choose_ways_out_of_corners() {
    std::vector<Contact> stops;
    std::ranges::copy_if(contacts_, std::back_inserter(stops),
                         [](const Contact& contact) { return contact.shape == ContactShape::WireEnd; });
    for (const Contact& stop : stops) {
      const ContactRows rows = measured_point(system_, stop, state_.motion, 0).rows;
      const double resting = ContactTolerance(state_.scales, state_.motion, rows).resting;
      if (std::abs(rows.parting) > resting) continue;
      const double on_this_piece = speed_after_impacts(stop.body);
      const std::vector<Contact> uncrossed = contacts_;
      list_.cross_corner(stop);
      if (speed_after_impacts(stop.body) <= on_this_piece + resting) contacts_ = uncrossed;
    }
  }

  // Zero if it would be crushed.
  [[nodiscard]] double speed_after_impacts(std::size_t body) const {
    std::vector<Contact> contacts = contacts_;
    Motion motion = state_.motion;
    try {
      resolve_impacts(system_, state_.scales, triggers_, contacts, motion);
    } catch (const RunFailure&) {
      return 0;
    }
    return norm(motion.velocity(body));
  }

  // The search starts from the modes that held, with the one whose limit was reached already changed.
  void guess_mode(Contact& contact) const {
    const auto earlier = std::ranges::find(before_, contact.identity(), &Contact::identity);
    if (earlier != before_.end() && !earlier->closed && !contact.is_soft()) contact.closed = false;
    for (const Trigger& trigger : triggers_) {
      if (trigger.contact.identity() != contact.identity()) continue;
      if (trigger.limit == Limit::Gap) contact.closed = true;
      if (trigger.limit == Limit::Pressure && !contact.is_soft()) contact.closed = trigger.contact.closed;
      if (trigger.limit == Limit::Pressure) contact.press_sign = trigger.contact.press_sign;
      if (trigger.limit != Limit::Friction || trigger.contact.friction != FrictionMode::AtLimit ||
          contact.friction == FrictionMode::Sliding)
        continue;
      contact.friction = FrictionMode::AtLimit;
      contact.slip_sign = trigger.contact.slip_sign;
      contact.press_sign = trigger.contact.press_sign;
    }
  }

  // False if the motion or the contacts had to change, so that the choice must be made again.
  bool choose_modes(Jolt jolt, bool is_last_attempt) {
    std::vector<ContactPoint> resting;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
      contacts_[i].loaded = false;
      if (!contacts_[i].closed) continue;
      resting.push_back(measured_point(system_, contacts_[i], state_.motion, i));
      if (jolt == Jolt::None) guess_mode(resting.back().contact);
    }
    std::vector<Vec2> applied;
    applied_accelerations(system_, state_.modes, state_.motion, applied);
    // The next step will name a force that is not finite.
    if (!std::ranges::all_of(applied, is_finite)) return true;
    note_accelerations(system_, applied, state_.scales);
    std::vector<Island> islands = split_into_islands(system_, std::move(resting));
    for (Island& island : islands) {
      if (jolt == Jolt::Impact || triggers_.empty()) press_as_if_smooth(island, applied);
      foresee_gentle_start(system_, state_.modes, state_.scales, state_.motion, applied, island);
      if (choose_lasting_modes(island, applied) == Coulomb::Solved) continue;
      if (!is_last_attempt && jam(system_, island, state_.motion)) return false;
      give_way(island, applied);
    }
    for (const Island& island : islands) {
      for (const ContactPoint& point : island.points) {
        if (point.contact.shape != ContactShape::WireEnd || !point.contact.closed || is_last_attempt) continue;
        const Margin hold =
            margin_to(Limit::Friction, system_, island, point, {state_.scales, state_.motion, point.rows});
        if (hold.value >= -hold.noise) continue;
        list_.cross_corner(point.contact);
        return false;
      }
    }
    for (const Island& island : islands) {
      for (const ContactPoint& point : island.points) {
        contacts_[point.index] = point.contact;
        contacts_[point.index].loaded = point.normal_force > 1e-9 * island.force_scale();
      }
    }
    return true;
  }

  void give_way(Island& island, std::span<Vec2> accelerations) {
    warn_if_unsolved(solve_at_any_cost(system_, island, accelerations));
    for (ContactPoint& point : island.points) {
      if (point.broken && point.contact.friction == FrictionMode::AtLimit)
        point.contact.friction = FrictionMode::Sliding;
    }
  }

  void warn_if_unsolved(Coulomb coulomb) {
    if (coulomb == Coulomb::Solved) return;
    report_.warnings.emplace_back(
        "At times no motion was found that obeys Coulomb's law at every contact, and friction was weakened until the "
        "next event.");
  }

  const System& system_;
  std::span<const Trigger> triggers_;
  RunState& state_;
  std::vector<Contact>& contacts_;
  std::vector<Contact> before_;
  EventReport& report_;
  ContactList list_;
};

}  // namespace

void cross_event(const System& system, std::span<const Trigger> triggers, std::span<const Contact> candidates,
                 RunState& state, EventReport& report) {
  Transition(system, triggers, state, report).run(candidates);
}

}  // namespace fb
