#include "engine/events/transition.h"

#include <algorithm>

#include "engine/collision/contact_list.h"
#include "engine/collision/pushed_into.h"
#include "engine/core/run_failure.h"
#include "engine/dynamics/impacts.h"
#include "engine/dynamics/limits.h"
#include "engine/dynamics/mode_choice.h"
#include "engine/dynamics/placement.h"
#include "engine/dynamics/projection.h"
#include "engine/events/corners.h"
#include "engine/events/event_log.h"
#include "engine/events/friction_warnings.h"
#include "engine/events/gentle_start.h"
#include "engine/events/shape_events.h"
#include "engine/events/track_warnings.h"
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

  void run(std::span<const Contact> candidates, Jolt given) {
    const double energy_before = energy();
    const std::vector<Vec2> arriving = velocities_if_tallied();
    list_.update(candidates);
    place(candidates, given);
    choose_ways_out_of_corners(system_, triggers_, list_, state_);
    if (system_.has_smooth_corners) round_corners(system_, before_, state_);
    tally_turns(arriving);
    if (!system_.exceptions.empty()) bond_what_sticks(system_, state_);
    const std::size_t most_attempts = cap::mode_attempts + contacts_.size();
    for (std::size_t attempt = 1;; ++attempt) {
      strike();
      const Jolt jolt = impacts_.empty() && attempt == 1 ? given : Jolt::Impact;
      list_.drop_departing();
      Buffer<Island> islands = read_friction_modes(system_, state_.scales, triggers_, jolt, contacts_, state_.motion);
      if (jolt == Jolt::Impact) choose_switches(system_, state_.motion, state_.modes.switches);
      if (choose_modes(islands, jolt, attempt == most_attempts)) break;
    }
    std::erase_if(contacts_,
                  [](const Contact& contact) { return contact.kind == ContactKind::WireEnd && !contact.mode.closed; });
    sort_contacts(contacts_);
    state_.impact_loss += energy_before - energy();
    state_.impacts += log_events(system_, state_.motion.time, before_, impacts_, contacts_, report_.events);
    log_lift_offs(system_, state_.motion.time, before_, contacts_, report_.events);
    warn_of_corners(system_, before_, impacts_, state_, report_.warnings);
    warn_of_free_slides(system_, state_, report_.warnings);
    if (system_.outlines.empty()) return;
    if (impacts_.empty()) log_tipping(system_, before_, state_, report_.events);
    if (std::ranges::count(report_.events, EventKind::Stick, &Event::kind) > 0)
      warn_if_indeterminate(system_, state_, report_.warnings);
  }

 private:
  // That may push a body into a candidate, or back into what it has just been taken to have left. Each round lists at
  // least one more of those.
  void place(std::span<const Contact> candidates, Jolt given) {
    for (std::size_t listed = 0; listed != contacts_.size();) {
      listed = contacts_.size();
      const Motion unplaced = state_.motion;
      place_on_constraints(system_, contacts_, state_.scales, Placing::IfAmiss, state_.motion);
      if (unplaced.phase == state_.motion.phase) break;
      if (given == Jolt::None && !triggers_.empty()) count_as_loss(unplaced);
      for (const std::span<const Contact> unlisted : {candidates, std::span<const Contact>(before_)}) {
        for (const Contact& contact : pushed_into(system_, state_.scales, unlisted, unplaced, state_.motion)) {
          if (!contact.mode.closed && std::ranges::count(contacts_, contact.identity(), &Contact::identity) == 0)
            list_.add_on_one_face(contact);
        }
      }
      sort_contacts(contacts_);
    }
  }

  // In a row that only just fits, mending a gap moves bodies thousands of times as far, and that is part of the impact.
  void count_as_loss(const Motion& unplaced) {
    const double fall = potential_of_forces(system_, state_.modes, unplaced) -
                        potential_of_forces(system_, state_.modes, state_.motion);
    if (std::isfinite(fall)) state_.impact_loss += fall;
  }

  // What soft contacts hold can jump too, as when a disc comes onto a second link at a bend.
  [[nodiscard]] double energy() const {
    return kinetic_energy(system_, state_.motion) + soft_energy(system_, contacts_, state_.motion);
  }

  [[nodiscard]] std::vector<Vec2> velocities_if_tallied() const {
    return state_.integrals.net_impulse.empty() ? std::vector<Vec2>() : velocities_of(state_.motion);
  }

  // A track that turns a body round a corner at the same speed does so with its normal force.
  void tally_turns(std::vector<Vec2> velocities) {
    for (const bool takes_old_contacts : {false, true}) {
      for (const Contact& contact : contacts_) {
        if (velocities.empty() || contact.kind != ContactKind::Track ||
            (!takes_old_contacts && find_contact(before_, contact) != nullptr))
          continue;
        const Vec2 now = state_.motion.velocity(contact.body);
        state_.integrals.impulse[{contact.body, {ForceKind::Normal, touched_part(system_, contact)}}] +=
            system_.nodes[contact.body].mass_at(state_.motion.time) *
            (now - std::exchange(velocities[contact.body], now));
      }
    }
  }

  void tally(std::span<const ContactForce> impulses) {
    Integrals& integrals = state_.integrals;
    add_contact_impulses(system_, contacts_, impulses, state_.motion, integrals);
    if (integrals.heat) *integrals.heat += work_of_paths(system_, contacts_, impulses, state_.motion);
  }

  bool jams(const Island& island) {
    std::vector<ContactForce> impulses(contacts_.size());
    if (!jam(island, state_.motion, impulses)) return false;
    tally(impulses);
    return true;
  }

  void strike() {
    const ImpactOutcome struck = resolve_impacts(system_, state_.scales, triggers_, contacts_, state_.motion);
    impacts_.insert(impacts_.end(), struck.impacts.begin(), struck.impacts.end());
    tally(struck.impulses);
    note_motion(system_, state_.motion, state_.scales);
    warn_of_free_slips(system_, struck.impacts, state_, report_.warnings);
    if (struck.coulomb == Coulomb::Broken) warn_of_coulomb();
    if (struck.trapping.empty()) return;
    report_.warnings.push_back("A body has no room at all to bounce between " + list_names(system_, struck.trapping) +
                               ", so that part of its motion was stopped, and its energy lost.");
  }

  // The search starts from the modes that held, with the one whose limit was reached already changed.
  void guess_mode(ContactPoint& point) const {
    const Contact& contact = contacts_[point.index];
    ContactMode& mode = point.mode;
    const Contact* earlier = find_contact(before_, contact);
    if (earlier != nullptr && !earlier->mode.closed && !point.law.is_soft()) mode.closed = false;
    for (const Trigger& trigger : triggers_) {
      if (trigger.contact.identity() != contact.identity()) continue;
      const ContactMode& beyond = trigger.contact.mode;
      if (trigger.limit == Limit::Gap) mode.closed = true;
      if (trigger.limit == Limit::Pressure && !point.law.is_soft()) mode.closed = beyond.closed;
      if (trigger.limit == Limit::Pressure) mode.press_sign = beyond.press_sign;
      if (trigger.limit == Limit::Friction && beyond.friction == FrictionMode::AtLimit && mode.is_at_rest())
        mode = {mode.closed, FrictionMode::AtLimit, beyond.slip_sign, beyond.press_sign};
    }
  }

  // False if the motion or the contacts had to change, so that the choice must be made again.
  bool choose_modes(Buffer<Island>& islands, Jolt jolt, bool is_last_attempt) {
    for (Contact& contact : contacts_) contact.load = 0;
    std::vector<Vec2> applied;
    applied_accelerations(system_, state_.modes, state_.motion, applied);
    // The next step will name a force that is not finite.
    if (!std::ranges::all_of(applied, is_finite)) return true;
    note_accelerations(system_, applied, state_.scales);
    renew_closed_islands(system_, contacts_, state_.motion, islands);
    for (Island& island : islands) {
      for (ContactPoint& point : island.points) {
        if (jolt == Jolt::None) guess_mode(point);
      }
      if (jolt == Jolt::Impact || triggers_.empty()) press_as_if_smooth(island, applied);
      foresee_gentle_start(state_.modes, state_.scales, state_.motion, applied, island);
      const ModeSearch solution = choose_lasting_modes(island, applied);
      if (solution == ModeSearch::Found) continue;
      // Another attempt counts a slip as slow as a resting bounce as stopped.
      if (jolt == Jolt::None && barely_slides(island)) return false;
      if (!is_last_attempt && jams(island)) return false;
      if (is_last_attempt || solution == ModeSearch::Strained || !force_to_stop(island))
        fail_as_crushed(contacts_, island);
      return false;
    }
    if (!is_last_attempt && std::ranges::any_of(islands, [&](const Island& island) { return turns_a_corner(island); }))
      return false;
    for (const Island& island : islands) {
      for (const ContactPoint& point : island.points) {
        contacts_[point.index].mode = point.mode;
        contacts_[point.index].load = load_of(island, point);
      }
    }
    return true;
  }

  [[nodiscard]] bool barely_slides(const Island& island) const {
    return std::ranges::any_of(island.points, [&](const ContactPoint& point) {
      return point.mode.friction == FrictionMode::Sliding &&
             std::abs(point.rows.slip) <= ContactTolerance(state_.scales, state_.motion, point.rows).resting;
    });
  }

  // Moves to the other piece the first bead in a corner that is drawn round it.
  bool turns_a_corner(const Island& island) {
    for (const ContactPoint& point : island.points) {
      const Contact stop = contacts_[point.index];
      if (stop.kind != ContactKind::WireEnd || !point.mode.closed) continue;
      const auto margins = margins_of(contacts_, island, point, {state_.scales, state_.motion, point.rows});
      const Margin hold = margins[static_cast<std::size_t>(Limit::Friction)];
      if (hold.value >= -hold.noise) continue;
      const std::vector<Vec2> arriving = velocities_if_tallied();
      list_.cross_corner(stop);
      tally_turns(arriving);
      return true;
    }
    return false;
  }

  // The last resort. Once nothing slides, modes can always be found.
  bool force_to_stop(const Island& island) {
    const auto slowest = std::ranges::min_element(island.points, {}, [](const ContactPoint& point) {
      return point.mode.friction == FrictionMode::Sliding ? std::abs(point.rows.slip) : infinity;
    });
    if (slowest->mode.friction != FrictionMode::Sliding) return false;
    contacts_[slowest->index].mode.friction = FrictionMode::Stuck;
    match_velocities(system_, contacts_, state_.motion);
    warn_of_coulomb();
    return true;
  }

  void warn_of_coulomb() {
    report_.warnings.emplace_back(
        "At times no impulse was found that obeys Coulomb's law at every contact, and one that does not was used.");
  }

  const System& system_;
  std::span<const Trigger> triggers_;
  RunState& state_;
  std::vector<Contact>& contacts_;
  std::vector<Contact> before_;
  EventReport& report_;
  ContactList list_;
  std::vector<Impact> impacts_;
};

}  // namespace

void cross_event(const System& system, std::span<const Trigger> triggers, std::span<const Contact> candidates,
                 RunState& state, EventReport& report, Jolt jolt) {
  Transition(system, triggers, state, report).run(candidates, jolt);
}

}  // namespace fb
