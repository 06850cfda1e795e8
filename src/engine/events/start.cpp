#include "engine/events/start.h"

#include <algorithm>
#include <utility>

#include "engine/collision/candidates.h"
#include "engine/core/run_failure.h"
#include "engine/dynamics/contact_list.h"
#include "engine/dynamics/pivoting.h"
#include "engine/dynamics/projection.h"
#include "formula/text.h"
#include "geometry/nearest.h"

namespace fb {
namespace {

// A start this near a surface or a cable's length, as a fraction of the world's size, is on it.
constexpr double starting_tolerance = 1e-9;

void thread_beads(const System& system, RunState& state) {
  for (std::size_t track = 0; track < system.surfaces.size(); ++track) {
    const Surface& wire = system.surfaces[track];
    for (const std::size_t body : wire.is_wire ? wire.bodies : std::vector<std::size_t>{}) {
      std::optional<NearestPiece> nearest;
      for (double reach = 1e-3 * system.size; !nearest && reach < 1e5 * system.size; reach *= 8) {
        nearest = nearest_piece(wire.track, state.motion.position(body), reach, state.motion.velocity(body));
      }
      const PartRef part{Section::Tracks, track};
      if (!nearest) {
        throw RunFailure({FailureKind::ContradictoryConstraints,
                          "No part of " + system.name_of(part) + " is near " + system.name_of(body_ref(body)) + ".",
                          {part, body_ref(body)}});
      }
      state.motion.position(body) = nearest->point;
      state.modes.contacts.push_back(track_contact(system, body, track, nearest->id));
    }
  }
}

// A point on a link is on the side that it moves toward or, at rest, that it is pressed from.
void choose_side_of_link(const RunState& state, std::span<const Vec2> applied, ContactPoint& point) {
  const double resting = ContactTolerance(state.scales, state.motion, point.rows).resting;
  const bool is_moving = std::abs(point.rows.parting) > resting;
  if (is_moving ? point.rows.parting < 0 : dot(point.rows.terms.front().normal, applied[point.contact.body]) > 0) {
    point.contact.side = -point.contact.side;
  }
}

// Discs that are plainly apart would count as touching, and a crowd of them as one heap.
void require_resolved(const System& system, const Contact& contact, double gap) {
  if (contact.shape != ContactShape::Pair || gap <= 0.01 * contact.reach) return;
  const std::vector<PartRef> pair{body_ref(std::min(contact.body, contact.other)),
                                  body_ref(std::max(contact.body, contact.other))};
  throw RunFailure({FailureKind::Singularity,
                    list_names(system, pair) +
                        " are too small, beside the size of the whole world, to tell whether they point. Look "
                        "for a position or a radius that is a billion times too large.",
                    pair});
}

// Whether a gap counts as touching only because something else lies very far off.
bool is_swallowed(const System& system, const Motion& motion, const Contact& contact, double gap) {
  return gap > 1e-15 * system.size &&
         gap > 30 * starting_tolerance * std::max(norm(motion.position(contact.body)), contact.reach);
}

void add_touching(const System& system, RunState& state, std::span<const Vec2> applied,
                  std::vector<std::string>& warnings) {
  const double tolerance = starting_tolerance * system.size;
  std::vector<Box> boxes;
  for (std::size_t node = 0; node < state.motion.size(); ++node) {
    boxes.push_back(Box{state.motion.position(node), state.motion.position(node)}.grown(2 * tolerance));
  }
  std::vector<PartRef> overlapping;
  std::vector<PartRef> lowered;
  for (const Contact& candidate : find_candidates(system, state.motion, boxes, state.modes.contacts)) {
    ContactPoint point = measured_point(system, candidate, state.motion, 0);
    const ContactRows& rows = point.rows;
    if (rows.gap > tolerance || rows.gap < -candidate.reach - tolerance || rows.least_room() < -tolerance) continue;
    if (rows.gap < -tolerance && !candidate.is_soft()) {
      if (std::ranges::count(overlapping, body_ref(candidate.body)) == 0)
        overlapping.push_back(body_ref(candidate.body));
      continue;
    }
    require_resolved(system, candidate, rows.gap);
    if (is_swallowed(system, state.motion, candidate, rows.gap) &&
        std::ranges::count(lowered, body_ref(candidate.body)) == 0)
      lowered.push_back(body_ref(candidate.body));
    if (candidate.shape == ContactShape::Segment && candidate.reach == 0) choose_side_of_link(state, applied, point);
    point.contact.closed = true;
    state.modes.contacts.push_back(point.contact);
  }
  if (!overlapping.empty()) {
    warnings.push_back("At the start, " + list_names(system, overlapping) +
                       (overlapping.size() > 1 ? " overlap" : " overlaps") +
                       " a surface or a body, and will pass through it until clear.");
  }
  if (!lowered.empty()) {
    warnings.push_back("At the start, a gap beside " + list_names(system, lowered) +
                       " is less than a billionth of the size of the whole world, so it was closed.");
  }
}

void warn_if_changed(const System& system, const Motion& motion, std::size_t component, double scale,
                     const std::string& what, std::vector<std::string>& warnings) {
  std::vector<PartRef> changed;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    const std::size_t index = 2 * body + component;
    if (norm(motion.phase[index] - system.start.phase[index]) > 10 * starting_tolerance * scale)
      changed.push_back(body_ref(body));
  }
  if (changed.empty()) return;
  const std::size_t first = 2 * changed.front().index + component;
  const Vec2 now = motion.phase[first];
  const double noise = starting_tolerance * std::max(norm(now), norm(system.start.phase[first]));
  const auto text = [noise](double value) { return rounded_text(std::abs(value) < noise ? 0 : value); };
  warnings.push_back("The starting " + what + " of " + list_names(system, changed) +
                     " broke a constraint, and was changed to the nearest that does not: (" + text(now.x) + ", " +
                     text(now.y) + ")" + (changed.size() > 1 ? " for " + system.name_of(changed.front()) : "") + ".");
}

// Rods, wires and cables at their length take from the velocities what would break them. Returns Σ m |Δv|², or
// infinity if nothing will do.
double restrain(const System& system, std::span<const Contact> contacts, Motion& motion) {
  std::vector<ContactPoint> points;
  for (const Contact& contact : contacts) {
    if (!contact.closed) continue;
    points.push_back(measured_point(system, contact, motion, 0));
    points.back().rows.normal_bias = 0;
  }
  std::vector<Vec2> velocities = velocities_of(motion);
  double change = 0;
  for (Island& island : split_into_islands(system, std::move(points))) {
    if (!pivot_to_solution(island, velocities) || !is_met(island, velocities)) change = infinity;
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

void warn_if_redundant(const System& system, const RunState& state, std::vector<std::string>& warnings) {
  std::vector<ContactPoint> points;
  for (const Contact& contact : std::span(state.modes.contacts).first(system.constraint_row_count())) {
    if (contact.closed) points.push_back(measured_point(system, contact, state.motion, 0));
  }
  for (Island& island : split_into_islands(system, std::move(points))) {
    island.analyse();
    if (!island.rows().has_dependent_rows() || island.free_nodes().empty()) continue;
    warnings.push_back("How " + list_names(system, parts_in(system, island)) +
                       " share their load is not unique: the split with the least squared tensions is shown.");
  }
}

void warn_if_track_is_missing(const System& system, std::size_t index, std::vector<std::string>& warnings) {
  const Track& track = system.surfaces[index].track;
  std::vector<PieceId> pieces;
  try {
    for (const double widths : {1, 30}) {
      const double reach = track.is_tiled() ? widths * system.size : infinity;
      if (pieces.empty()) track.find_pieces({{-reach, -infinity}, {reach, infinity}}, pieces);
    }
  } catch (const InputError&) {
    return;  // The run says why if a body goes there.
  }
  if (pieces.empty())
    warnings.push_back("The formula of " + system.name_of({Section::Tracks, index}) + " has no value near the bodies.");
}

void warn_of_degrees(const System& system, std::vector<std::string>& warnings) {
  for (const Parameter& parameter : system.world.parameters) {
    const double value = system.parameters.evaluate(parameter.value);
    if (parameter.unit != "rad" || value != std::round(value) || std::abs(value) < 7) continue;
    const std::string typed = exact_text(value);
    warnings.push_back(parameter.name + " = " + typed + " is in radians. For degrees, write " + typed + "° or " +
                       typed + " deg.");
  }
}

void warn_if_nothing_can_collide(const System& system, std::vector<std::string>& warnings) {
  if (system.body_contact && system.body_count() > 1 && system.solids.empty() &&
      std::ranges::all_of(system.nodes, [](const Particle& node) { return node.radius == 0; }))
    warnings.emplace_back("Collisions are on, but no body has a radius, so they pass through each other.");
}

void warn_if_orbits_fall(const System& system, std::vector<std::string>& warnings) {
  const Part& settings = system.world.settings;
  if (settings.get(settings_key::gravitation) && !settings.has(settings_key::gravity) &&
      system.parameters.gravity() != 0 && system.constraints.empty() && system.surfaces.empty())
    warnings.emplace_back("Uniform gravity acts as well as gravitation. For bodies in space, set gravity to 0.");
}

// A ten-thousandth of the time in which things cross the world.
double short_time(const Scales& scales) {
  const double speed = std::max(scales.speed, scales.fall_speed());
  return speed > 0 && std::isfinite(speed) ? 1e-4 * scales.length / speed : 1e-6;
}

}  // namespace

RunState unsolved_start(const System& system, Tallies tallies) {
  RunState state{.motion = system.start, .scales = {system.size, std::abs(system.parameters.gravity())}};
  state.scales.note_speeds(state.motion);
  state.modes.switches.assign(system.switch_count, std::numeric_limits<double>::quiet_NaN());
  choose_switches(system, state.motion, state.modes.switches);
  state.modes.contacts = constraint_contacts(system);
  state.watches.resize(system.halts.size());
  for (const Halt& halt : system.halts) tallies |= halt.gap ? halt.gap->tallies() : Tallies{};
  state.integrals.net_work.resize(tallies.work ? system.body_count() : 0);
  state.integrals.path.resize(tallies.path ? system.body_count() : 0);
  return state;
}

void solve_start(const System& system, RunState& state, std::vector<std::string>& warnings) {
  std::vector<Contact>& contacts = state.modes.contacts;
  warn_of_degrees(system, warnings);
  warn_if_nothing_can_collide(system, warnings);
  warn_if_orbits_fall(system, warnings);
  thread_beads(system, state);
  place_on_constraints(system, contacts, state.scales, state.motion);
  warn_if_changed(system, state.motion, 0, system.size, "position", warnings);
  for (Contact& contact : contacts) {
    contact.closed =
        contact.closed || measured_point(system, contact, state.motion, 0).rows.gap <= starting_tolerance * system.size;
  }
  restrain_velocities(system, state);
  warn_if_changed(system, state.motion, 1, state.scales.speed, "velocity", warnings);
  state.scales.note_speeds(state.motion);

  std::ranges::fill(state.modes.switches, std::numeric_limits<double>::quiet_NaN());
  choose_switches(system, state.motion, state.modes.switches);
  std::vector<Vec2> applied;
  applied_accelerations(system, state.modes, state.motion, applied);
  note_accelerations(system, applied, state.scales);
  state.memory.next_length = state.memory.first_length = short_time(state.scales);
  if (has_obstacles(system)) add_touching(system, state, applied, warnings);
  place_on_constraints(system, contacts, state.scales, state.motion);

  // What is already approaching stays out of the start's modes, so that the first step finds it as an impact.
  std::vector<Contact> approaching;
  std::erase_if(contacts, [&](Contact contact) {
    const ContactRows rows = measured_point(system, contact, state.motion, 0).rows;
    const bool is_apart = contact.is_soft() ? rows.gap > -starting_tolerance * system.size : true;
    if (contact.two_sided || contact.shape == ContactShape::Constraint || !is_apart ||
        rows.parting >= -ContactTolerance(state.scales, state.motion, rows).resting)
      return false;
    contact.closed = false;
    approaching.push_back(contact);
    return true;
  });
  EventReport at_start;
  cross_event(system, {}, {}, state, at_start);
  if (!at_start.warnings.empty()) warnings.push_back(at_start.warnings.front());
  std::ranges::copy_if(approaching, std::back_inserter(contacts),
                       [](const Contact& contact) { return contact.shape == ContactShape::Segment; });
  state.impacts = 0;
  state.impact_loss = 0;
  warn_if_redundant(system, state, warnings);
  for (std::size_t track = 0; track < system.surfaces.size(); ++track)
    warn_if_track_is_missing(system, track, warnings);
}

}  // namespace fb
