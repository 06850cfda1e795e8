#include "engine/events/start.h"

#include <algorithm>
#include <utility>

#include "engine/collision/candidates.h"
#include "engine/collision/contact_list.h"
#include "engine/collision/corner_rules.h"
#include "engine/core/run_failure.h"
#include "engine/dynamics/impulses.h"
#include "engine/dynamics/placement.h"
#include "engine/events/dead_ends.h"
#include "engine/events/friction_warnings.h"
#include "engine/events/shape_events.h"
#include "engine/events/start_warnings.h"
#include "engine/events/surface_start.h"
#include "engine/events/track_warnings.h"
#include "engine/observe/link_angles.h"
#include "engine/solver/complementarity.h"
#include "geometry/nearest.h"

namespace fb {
namespace {

// A start this near a surface or a cable's length is on it.
double near_enough(const System& system, const RunState& state, const ContactRows& rows) {
  double error = 0;
  for (const Term& term : rows.terms) error = std::max(error, typing_error(system, term.node));
  return error + ContactTolerance(state.scales, state.motion, rows).touching;
}

void thread_beads(const System& system, RunState& state) {
  for (std::size_t track = 0; track < system.surfaces.size(); ++track) {
    const Surface& wire = system.surfaces[track];
    for (const std::size_t body : wire.is_wire ? wire.bodies : std::vector<std::size_t>{}) {
      std::optional<NearestPiece> nearest;
      const Vec2 place =
          wire.frame ? wire.frame->local(state.motion.position(body), state.motion) : state.motion.position(body);
      const Vec2 heading =
          wire.frame ? turned(state.motion.velocity(body) - wire.frame->anchor_at(place).velocity(state.motion),
                              -wire.frame->turn(state.motion))
                     : state.motion.velocity(body);
      const double size = wire.track.size() + extent(place) + system.nominal_length;
      for (double reach = size / 1000; !nearest && reach < cap::reach_of_a_wire * size; reach *= 8) {
        nearest = nearest_piece(wire.track, place, reach, heading);
      }
      const PartRef part{Section::Tracks, track};
      if (!nearest) {
        throw RunFailure({FailureKind::ContradictoryConstraints,
                          "No part of " + system.name_of(part) + " is near " + system.name_of(body_ref(body)) + ".",
                          {part, body_ref(body)}});
      }
      state.motion.position(body) =
          wire.frame ? wire.frame->anchor_at(nearest->point).position(state.motion) : nearest->point;
      state.modes.contacts.push_back(track_contact(system, body, track, nearest->id));
    }
  }
  sort_contacts(state.modes.contacts);
}

// A point on a link is on the side that it moves toward or, at rest, that it is pressed from.
void choose_side_of_link(const RunState& state, std::span<const Vec2> applied, const ContactRows& rows,
                         Contact& contact) {
  const bool is_moving = std::abs(rows.parting) > ContactTolerance(state.scales, state.motion, rows).resting;
  if (is_moving ? rows.parting < 0 : dot(rows.terms.front().normal, applied[contact.body]) > 0)
    contact.side = -contact.side;
}

void add_touching(const System& system, RunState& state, std::span<const Vec2> applied,
                  std::vector<std::string>& warnings) {
  std::vector<Box> boxes;
  for (std::size_t node = 0; node < state.motion.size(); ++node)
    boxes.push_back(
        Box{state.motion.position(node), state.motion.position(node)}.grown(2 * typing_error(system, node)));
  std::vector<Contact>& contacts = state.modes.contacts;
  std::vector<PartRef> overlapping;
  ContactList list(system, state.scales, state.motion, contacts, {});
  const std::size_t known = contacts.size();
  for (Contact contact : find_candidates(system, state.motion, boxes, contacts)) {
    const ContactRows rows = measured(system, contact, state.motion);
    const double leeway = near_enough(system, state, rows);
    ContactTolerance as_typed(state.scales, state.motion, rows);
    as_typed.touching = leeway;
    if (rows.gap > leeway || rows.gap < -contact.reach - leeway ||
        !can_touch(system, contact, state.motion, rows, as_typed))
      continue;
    if (rows.gap < -leeway && !contact.law.is_soft()) {
      for (const PartRef part : {body_ref(contact.body), touched_part(system, contact)}) {
        if (std::ranges::count(overlapping, part) == 0) overlapping.push_back(part);
      }
      continue;
    }
    if (contact.kind == ContactKind::Segment && contact.reach == 0) choose_side_of_link(state, applied, rows, contact);
    list.add_on_one_face(contact);
  }
  for (Contact& contact : std::span(contacts).subspan(known)) contact.mode.closed = true;
  sort_contacts(contacts);
  find_overlapping_shapes(system, state.motion, overlapping);
  if (overlapping.empty()) return;
  warnings.push_back("At the start, " + list_names(system, overlapping) +
                     " overlap, and will pass through each other until clear. Move them apart.");
}

// Rods, wires and cables at their length take from the velocities what would break them. Returns Σ m |Δv|², or
// infinity if nothing will do.
double restrain(const System& system, std::span<const Contact> contacts, Motion& motion) {
  std::vector<Vec2> velocities = velocities_of(motion);
  double change = 0;
  for (Island& island : closed_islands(system, contacts, motion)) {
    for (ContactPoint& point : island.points) point.rows.normal_bias = 0;
    if (choose_modes(island, velocities) != ModeSearch::Found) change = infinity;
    for (const std::size_t node : island.free_nodes()) {
      const Vec2 taken = std::exchange(motion.velocity(node), velocities[node]) - velocities[node];
      change += system.nodes[node].mass * dot(taken, taken);
    }
  }
  return change;
}

// A bead that starts in a corner takes the piece that changes the velocities least.
void restrain_velocities(const System& system, RunState& state) {
  std::vector<Contact>& contacts = state.modes.contacts;
  const std::size_t count = contacts.size();
  ContactList list(system, state.scales, state.motion, contacts, {});
  list.add_stops_in_corners();
  const auto change = [&] {
    Motion tried = state.motion;
    return restrain(system, contacts, tried);
  };
  for (std::size_t stop = count; stop < contacts.size(); ++stop) {
    const std::vector<Contact> uncrossed = contacts;
    const double on_this_piece = change();
    list.cross_corner(uncrossed[stop]);
    if (change() >= on_this_piece) contacts = uncrossed;
  }
  restrain(system, contacts, state.motion);
  contacts.resize(count);
}

// A short time beside that in which anything moves by its size or its distance from the origin, or else turns back.
double short_time(const System& system, const RunState& state) {
  double shortest = infinity;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    Scale scale = state.scales[body];
    scale.length = std::max(system.nodes[body].size, norm(state.motion.position(body)));
    const double time = scale.length > 0 ? scale.length / scale.typical_speed() : scale.speed / scale.acceleration;
    if (time > 0) shortest = std::min(shortest, time);
  }
  return std::isinf(shortest) ? tolerance::blind_first_step
                              : std::min(tolerance::first_step * shortest, tolerance::longest_first_step);
}

// What is already approaching stays out of the start's modes, so that the first step finds it as an impact.
std::vector<Contact> take_out_approaching(const System& system, RunState& state) {
  std::vector<Contact> approaching;
  std::erase_if(state.modes.contacts, [&](Contact contact) {
    if (contact.law.two_sided || contact.kind == ContactKind::Constraint) return false;
    const ContactRows rows = measured(system, contact, state.motion);
    const bool is_sunk = contact.law.is_soft() && rows.gap <= -near_enough(system, state, rows);
    if (is_sunk || rows.parting >= -ContactTolerance(state.scales, state.motion, rows).resting) return false;
    contact.mode.closed = false;
    approaching.push_back(contact);
    return true;
  });
  return approaching;
}

}  // namespace

RunState unsolved_start(const System& system, Tallies tallies) {
  RunState state{.motion = system.start, .scales = starting_scales(system)};
  state.modes.switches.assign(system.switch_count, std::numeric_limits<double>::quiet_NaN());
  choose_switches(system, state.motion, state.modes.switches);
  state.modes.contacts = constraint_contacts(system);
  state.watches.resize(system.halts.size());
  for (const Halt& halt : system.halts) tallies |= halt.gap ? halt.gap->tallies() : Tallies{};
  state.action_watches.resize(system.actions.size());
  for (const Action& action : system.actions) {
    tallies |= action.trigger.gap ? action.trigger.gap->tallies() : Tallies{};
    for (const ParameterSetting& setting : action.parameters) tallies |= setting.value->tallies();
    for (const VelocitySetting& setting : action.velocities) tallies |= setting.value->tallies();
  }
  for (const std::string& name : tallies.readings) state.readings[name];
  if (tallies.heat) state.integrals.heat = 0;
  state.integrals.net_impulse.resize(tallies.impulse ? system.body_count() : 0);
  state.integrals.net_work.resize(tallies.work ? system.body_count() : 0);
  state.integrals.path.resize(tallies.path ? system.body_count() : 0);
  for (const Chord& chord : std::span(system.chords).first(tallies.link_angles ? system.chords.size() : 0))
    state.integrals.link_angles.push_back(direction_of(chord, state.motion));
  return state;
}

void solve_start(const System& system, RunState& state, std::vector<std::string>& warnings) {
  std::vector<Contact>& contacts = state.modes.contacts;
  if (system.start_failure) throw RunFailure(*system.start_failure);
  warn_of_likely_slips(system, warnings);
  thread_beads(system, state);
  place_on_constraints(system, contacts, state.scales, Placing::Exactly, state.motion);
  warn_if_moved(system, state.motion, warnings);
  put_on_surfaces(system, state, warnings);
  for (Contact& contact : contacts) {
    const ContactRows rows = measured(system, contact, state.motion);
    contact.mode.closed = contact.mode.closed || rows.gap <= near_enough(system, state, rows);
  }
  restrain_velocities(system, state);
  warn_if_restrained(system, state.motion, warnings);
  note_motion(system, state.motion, state.scales);

  std::ranges::fill(state.modes.switches, std::numeric_limits<double>::quiet_NaN());
  choose_switches(system, state.motion, state.modes.switches);
  std::vector<Vec2> applied;
  applied_accelerations(system, state.modes, state.motion, applied);
  note_accelerations(system, applied, state.scales);
  state.memory.next_length = state.memory.first_length = short_time(system, state);
  if (has_obstacles(system)) add_touching(system, state, applied, warnings);
  place_on_constraints(system, contacts, state.scales, Placing::Exactly, state.motion);

  const std::vector<Contact> approaching = take_out_approaching(system, state);
  EventReport at_start;
  cross_event(system, {}, {}, state, at_start);
  if (!system.outlines.empty()) warn_if_indeterminate(system, state, at_start.warnings);
  for (const std::string& warning : at_start.warnings) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
  }
  std::ranges::copy_if(approaching, std::back_inserter(contacts), [&](const Contact& contact) {
    return contact.kind == ContactKind::Segment || other_face(system, contact);
  });
  sort_contacts(contacts);
  state.impacts = 0;
  state.origin = std::make_shared<const Motion>(state.motion);
  // A shape may jam as it starts, or stick to another. Otherwise this is only rounding.
  if (system.outlines.empty() && system.exceptions.empty()) state.impact_loss = 0;
  check_straight_links(system, state.modes, state.motion);
  warn_if_redundant(system, state, warnings);
  warn_of_missing_tracks(system, warnings);
  warn_of_wrong_sides(system, state, warnings);
  warn_of_loose_tracks(system, warnings);
  warn_of_idle_friction(system, contacts, warnings);
}

}  // namespace fb
