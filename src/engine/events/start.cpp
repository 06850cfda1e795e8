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

void thread_beads(const System& system, Onset& onset) {
  for (std::size_t track = 0; track < system.surfaces.size(); ++track) {
    const Surface& wire = system.surfaces[track];
    for (const std::size_t body : wire.is_wire ? wire.bodies : std::vector<std::size_t>{}) {
      std::optional<NearestPiece> nearest;
      for (double reach = 1e-3 * system.size; !nearest && reach < 1e5 * system.size; reach *= 8) {
        nearest = nearest_piece(wire.track, onset.motion.position(body), reach, onset.motion.velocity(body));
      }
      const PartRef part{Section::Tracks, track};
      if (!nearest) {
        throw RunFailure({FailureKind::ContradictoryConstraints,
                          "No part of " + system.name_of(part) + " is near " + system.name_of(body_ref(body)) + ".",
                          {part, body_ref(body)}});
      }
      onset.motion.position(body) = nearest->point;
      onset.modes.contacts.push_back(track_contact(system, body, track, nearest->id));
    }
  }
}

// A point on a link is on the side that it moves toward or, at rest, that it is pressed from.
void choose_side_of_link(const Onset& onset, std::span<const Vec2> applied, Touch& touch) {
  const double resting = ContactTolerance(onset.scales, onset.motion, touch.frame).resting;
  const bool is_moving = std::abs(touch.frame.parting) > resting;
  if (is_moving ? touch.frame.parting < 0 : dot(touch.frame.levers.front().normal, applied[touch.contact.body]) > 0) {
    touch.contact.side = -touch.contact.side;
  }
}

// Discs that are plainly apart would count as touching, and a crowd of them as one heap.
void require_resolved(const System& system, const Contact& contact, double gap) {
  if (contact.shape != ContactShape::Pair || gap <= 0.01 * contact.reach) return;
  const std::vector<PartRef> pair{body_ref(std::min(contact.body, contact.other)),
                                  body_ref(std::max(contact.body, contact.other))};
  throw RunFailure({FailureKind::Singularity,
                    list_names(system, pair) +
                        " are too small, beside the size of the whole world, to tell whether they touch. Look "
                        "for a position or a radius that is a billion times too large.",
                    pair});
}

// Whether a gap counts as touching only because something else lies very far off.
bool is_swallowed(const System& system, const Motion& motion, const Contact& contact, double gap) {
  return gap > 1e-15 * system.size &&
         gap > 30 * starting_tolerance * std::max(norm(motion.position(contact.body)), contact.reach);
}

void add_touching(const System& system, Onset& onset, std::span<const Vec2> applied,
                  std::vector<std::string>& warnings) {
  const double tolerance = starting_tolerance * system.size;
  std::vector<Box> boxes;
  for (std::size_t node = 0; node < onset.motion.size(); ++node) {
    boxes.push_back(Box{onset.motion.position(node), onset.motion.position(node)}.grown(2 * tolerance));
  }
  std::vector<PartRef> overlapping;
  std::vector<PartRef> lowered;
  for (const Contact& candidate : find_candidates(system, onset.motion, boxes, onset.modes.contacts)) {
    Touch touch = measured_touch(system, candidate, onset.motion, 0);
    const ContactFrame& frame = touch.frame;
    if (frame.gap > tolerance || frame.gap < -candidate.reach - tolerance || frame.least_room() < -tolerance) continue;
    if (frame.gap < -tolerance && !candidate.is_soft()) {
      if (std::ranges::count(overlapping, body_ref(candidate.body)) == 0)
        overlapping.push_back(body_ref(candidate.body));
      continue;
    }
    require_resolved(system, candidate, frame.gap);
    if (is_swallowed(system, onset.motion, candidate, frame.gap) &&
        std::ranges::count(lowered, body_ref(candidate.body)) == 0)
      lowered.push_back(body_ref(candidate.body));
    if (candidate.shape == ContactShape::Segment && candidate.reach == 0) choose_side_of_link(onset, applied, touch);
    touch.contact.closed = true;
    onset.modes.contacts.push_back(touch.contact);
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
  std::vector<Touch> touches;
  for (const Contact& contact : contacts) {
    if (!contact.closed) continue;
    touches.push_back(measured_touch(system, contact, motion, 0));
    touches.back().frame.normal_bias = 0;
  }
  std::vector<Vec2> velocities = velocities_of(motion);
  double change = 0;
  for (Island& island : split_into_islands(system, std::move(touches))) {
    if (!pivot_to_solution(island, velocities) || !is_met(island, velocities)) change = infinity;
    for (const std::size_t node : island.free_nodes()) {
      const Vec2 taken = std::exchange(motion.velocity(node), velocities[node]) - velocities[node];
      change += system.nodes[node].mass * dot(taken, taken);
    }
  }
  return change;
}

// A bead that starts in a corner takes the piece that changes the velocities least.
void restrain_velocities(const System& system, Onset& onset) {
  std::vector<Contact>& contacts = onset.modes.contacts;
  const std::size_t count = contacts.size();
  ContactList list(system, onset.scales, onset.motion, contacts, {});
  list.add_stops_in_corners();
  const auto change = [&] {
    Motion tried = onset.motion;
    return restrain(system, contacts, tried);
  };
  for (std::size_t stop = count; stop < contacts.size(); ++stop) {
    const std::vector<Contact> uncrossed = contacts;
    const double on_this_piece = change();
    list.cross_corner(uncrossed[stop]);
    if (change() >= on_this_piece) contacts = uncrossed;
  }
  restrain(system, contacts, onset.motion);
  contacts.resize(count);
}

void warn_if_redundant(const System& system, const Onset& onset, std::vector<std::string>& warnings) {
  std::vector<Touch> touches;
  for (const Contact& contact : std::span(onset.modes.contacts).first(system.tethers.size())) {
    if (contact.closed) touches.push_back(measured_touch(system, contact, onset.motion, 0));
  }
  for (Island& island : split_into_islands(system, std::move(touches))) {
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
      system.parameters.gravity() != 0 && system.tethers.empty() && system.surfaces.empty())
    warnings.emplace_back("Uniform gravity acts as well as gravitation. For bodies in space, set gravity to 0.");
}

// A ten-thousandth of the time in which things cross the world.
double short_time(const Scales& scales) {
  const double speed = std::max(scales.speed, scales.fall_speed());
  return speed > 0 && std::isfinite(speed) ? 1e-4 * scales.length / speed : 1e-6;
}

}  // namespace

Onset unsolved_start(const System& system, Tallies tallies) {
  Onset onset{.motion = system.start, .scales = {system.size, std::abs(system.parameters.gravity())}};
  onset.scales.note_speeds(onset.motion);
  onset.modes.switches.assign(system.switch_count, std::numeric_limits<double>::quiet_NaN());
  choose_switches(system, onset.motion, onset.modes.switches);
  for (std::size_t tether = 0; tether < system.tethers.size(); ++tether)
    onset.modes.contacts.push_back(tether_contact(system, tether));
  onset.watches.resize(system.halts.size());
  for (const Halt& halt : system.halts) tallies |= halt.gap ? halt.gap->tallies() : Tallies{};
  onset.integrals.net_work.resize(tallies.work ? system.body_count() : 0);
  onset.integrals.path.resize(tallies.path ? system.body_count() : 0);
  return onset;
}

void solve_start(const System& system, Onset& onset, std::vector<std::string>& warnings) {
  std::vector<Contact>& contacts = onset.modes.contacts;
  warn_of_degrees(system, warnings);
  warn_if_nothing_can_collide(system, warnings);
  warn_if_orbits_fall(system, warnings);
  thread_beads(system, onset);
  place_on_constraints(system, contacts, onset.scales, onset.motion);
  warn_if_changed(system, onset.motion, 0, system.size, "position", warnings);
  for (Contact& contact : contacts) {
    contact.closed = contact.closed ||
                     measured_touch(system, contact, onset.motion, 0).frame.gap <= starting_tolerance * system.size;
  }
  restrain_velocities(system, onset);
  warn_if_changed(system, onset.motion, 1, onset.scales.speed, "velocity", warnings);
  onset.scales.note_speeds(onset.motion);

  std::ranges::fill(onset.modes.switches, std::numeric_limits<double>::quiet_NaN());
  choose_switches(system, onset.motion, onset.modes.switches);
  std::vector<Vec2> applied;
  applied_accelerations(system, onset.modes, onset.motion, applied);
  note_accelerations(system, applied, onset.scales);
  onset.memory.next_length = onset.memory.first_length = short_time(onset.scales);
  if (has_obstacles(system)) add_touching(system, onset, applied, warnings);
  place_on_constraints(system, contacts, onset.scales, onset.motion);

  // What is already approaching stays out of the start's modes, so that the first step finds it as an impact.
  std::vector<Contact> approaching;
  std::erase_if(contacts, [&](Contact contact) {
    const ContactFrame frame = measured_touch(system, contact, onset.motion, 0).frame;
    const bool is_apart = contact.is_soft() ? frame.gap > -starting_tolerance * system.size : true;
    if (contact.two_sided || contact.shape == ContactShape::Tether || !is_apart ||
        frame.parting >= -ContactTolerance(onset.scales, onset.motion, frame).resting)
      return false;
    contact.closed = false;
    approaching.push_back(contact);
    return true;
  });
  Happenings at_start;
  cross_event(system, {}, {}, onset, at_start);
  if (!at_start.warnings.empty()) warnings.push_back(at_start.warnings.front());
  std::ranges::copy_if(approaching, std::back_inserter(contacts),
                       [](const Contact& contact) { return contact.shape == ContactShape::Segment; });
  onset.impacts = 0;
  onset.impact_loss = 0;
  warn_if_redundant(system, onset, warnings);
  for (std::size_t track = 0; track < system.surfaces.size(); ++track)
    warn_if_track_is_missing(system, track, warnings);
}

}  // namespace fb
