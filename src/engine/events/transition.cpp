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
  Transition(const System& system, std::span<const Trigger> triggers, Onset& onset, Happenings& happenings)
      : system_(system),
        triggers_(triggers),
        onset_(onset),
        contacts_(onset.modes.contacts),
        before_(contacts_),
        happenings_(happenings),
        list_(system, onset.scales, onset.motion, contacts_, triggers) {}

  void run(std::span<const Contact> candidates) {
    const double energy_before = kinetic_energy(system_, onset_.motion);
    list_.update(candidates);
    place_on_constraints(system_, contacts_, onset_.scales, onset_.motion);
    choose_ways_out_of_corners();
    std::vector<Impact> impacts;
    constexpr int most_attempts = 6;
    for (int attempt = 1;; ++attempt) {
      const ImpactOutcome struck = resolve_impacts(system_, onset_.scales, triggers_, contacts_, onset_.motion);
      impacts.insert(impacts.end(), struck.impacts.begin(), struck.impacts.end());
      warn_if_unsolved(struck.coulomb);
      const Jolt jolt = impacts.empty() && attempt == 1 ? Jolt::None : Jolt::Impact;
      onset_.scales.note_speeds(onset_.motion);
      list_.drop_departing();
      read_grips(system_, onset_.scales, triggers_, jolt, contacts_, onset_.motion);
      if (jolt == Jolt::Impact) choose_switches(system_, onset_.motion, onset_.modes.switches);
      if (choose_modes(jolt, attempt == most_attempts)) break;
    }
    std::erase_if(contacts_,
                  [](const Contact& contact) { return contact.shape == ContactShape::WireEnd && !contact.closed; });
    onset_.impact_loss += energy_before - kinetic_energy(system_, onset_.motion);
    onset_.impacts += log_events(system_, onset_.motion.time, before_, impacts, contacts_, happenings_.events);
  }

 private:
  // A bead at rest in a corner can be knocked along either piece. It takes the one on which it leaves faster.
  void choose_ways_out_of_corners() {
    std::vector<Contact> stops;
    std::ranges::copy_if(contacts_, std::back_inserter(stops),
                         [](const Contact& contact) { return contact.shape == ContactShape::WireEnd; });
    for (const Contact& stop : stops) {
      const ContactFrame frame = measured_touch(system_, stop, onset_.motion, 0).frame;
      const double resting = ContactTolerance(onset_.scales, onset_.motion, frame).resting;
      if (std::abs(frame.parting) > resting) continue;
      const double on_this_piece = speed_after_impacts(stop.body);
      const std::vector<Contact> uncrossed = contacts_;
      list_.cross_corner(stop);
      if (speed_after_impacts(stop.body) <= on_this_piece + resting) contacts_ = uncrossed;
    }
  }

  // Zero if it would be crushed.
  [[nodiscard]] double speed_after_impacts(std::size_t body) const {
    std::vector<Contact> contacts = contacts_;
    Motion motion = onset_.motion;
    try {
      resolve_impacts(system_, onset_.scales, triggers_, contacts, motion);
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
      if (trigger.limit != Limit::Friction || trigger.contact.grip != Grip::AtLimit || contact.grip == Grip::Sliding)
        continue;
      contact.grip = Grip::AtLimit;
      contact.slip_sign = trigger.contact.slip_sign;
      contact.press_sign = trigger.contact.press_sign;
    }
  }

  // False if the motion or the contacts had to change, so that the choice must be made again.
  bool choose_modes(Jolt jolt, bool is_last_attempt) {
    std::vector<Touch> resting;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
      contacts_[i].loaded = false;
      if (!contacts_[i].closed) continue;
      resting.push_back(measured_touch(system_, contacts_[i], onset_.motion, i));
      if (jolt == Jolt::None) guess_mode(resting.back().contact);
    }
    std::vector<Vec2> applied;
    applied_accelerations(system_, onset_.modes, onset_.motion, applied);
    // The next step will name a force that is not finite.
    if (!std::ranges::all_of(applied, is_finite)) return true;
    note_accelerations(system_, applied, onset_.scales);
    std::vector<Island> islands = split_into_islands(system_, std::move(resting));
    for (Island& island : islands) {
      if (jolt == Jolt::Impact || triggers_.empty()) press_as_if_smooth(island, applied);
      foresee_gentle_start(system_, onset_.modes, onset_.scales, onset_.motion, applied, island);
      if (choose_lasting_modes(island, applied) == Coulomb::Solved) continue;
      if (!is_last_attempt && jam(system_, island, onset_.motion)) return false;
      give_way(island, applied);
    }
    for (const Island& island : islands) {
      for (const Touch& touch : island.touches) {
        if (touch.contact.shape != ContactShape::WireEnd || !touch.contact.closed || is_last_attempt) continue;
        const Margin hold =
            margin_to(Limit::Friction, system_, island, touch, {onset_.scales, onset_.motion, touch.frame});
        if (hold.value >= -hold.noise) continue;
        list_.cross_corner(touch.contact);
        return false;
      }
    }
    for (const Island& island : islands) {
      for (const Touch& touch : island.touches) {
        contacts_[touch.index] = touch.contact;
        contacts_[touch.index].loaded = touch.normal_force > 1e-9 * island.force_scale();
      }
    }
    return true;
  }

  void give_way(Island& island, std::span<Vec2> accelerations) {
    warn_if_unsolved(solve_at_any_cost(system_, island, accelerations));
    for (Touch& touch : island.touches) {
      if (touch.broken && touch.contact.grip == Grip::AtLimit) touch.contact.grip = Grip::Sliding;
    }
  }

  void warn_if_unsolved(Coulomb coulomb) {
    if (coulomb == Coulomb::Solved) return;
    happenings_.warnings.emplace_back(
        "At times no motion was found that obeys Coulomb's law at every contact, and friction was weakened until the "
        "next event.");
  }

  const System& system_;
  std::span<const Trigger> triggers_;
  Onset& onset_;
  std::vector<Contact>& contacts_;
  std::vector<Contact> before_;
  Happenings& happenings_;
  ContactList list_;
};

}  // namespace

void cross_event(const System& system, std::span<const Trigger> triggers, std::span<const Contact> candidates,
                 Onset& onset, Happenings& happenings) {
  Transition(system, triggers, onset, happenings).run(candidates);
}

}  // namespace fb
