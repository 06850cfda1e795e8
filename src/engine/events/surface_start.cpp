#include "engine/events/surface_start.h"

#include <algorithm>
#include <map>

#include "engine/collision/corner_rules.h"
#include "engine/core/run_failure.h"
#include "engine/dynamics/placement.h"
#include "engine/events/start_warnings.h"
#include "engine/events/track_warnings.h"
#include "formula/text.h"
#include "geometry/nearest.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// Where a body's centre is, seen from the nearest piece of a surface.
struct Bearing {
  PieceId piece;
  Vec2 normal;
  double height = 0;
  double curvature = 0;  // toward the front
};

// Nothing if the body is out of reach, or beyond an end or an outside corner.
std::optional<Bearing> bearing_of(const Track& track, Vec2 centre, double reach, double error) {
  const std::optional<NearestPiece> nearest = nearest_piece(track, centre, reach);
  if (!nearest) return std::nullopt;
  const double along = dot(nearest->tangent, centre - nearest->point);
  if (std::abs(along) > error) {
    const std::optional<Neighbour> next = track.neighbour(nearest->id, along < 0 ? Toward::Start : Toward::Finish, 0);
    if (!next || (next->joint != Joint::Smooth && !track.is_concave(next->joint))) return std::nullopt;
  }
  const Vec2 normal = track.front() * left_of(nearest->tangent);
  return Bearing{nearest->id, normal, dot(normal, centre - nearest->point),
                 track.front() * track.piece(nearest->id).foot(centre, 0).curvature};
}

double span_of(const Track& track) { return norm(track.bounds().high - track.bounds().low); }

double hair_for(const System& system, const Track& track, std::size_t body) {
  const double gravity = std::abs(system.parameters.gravity());
  const double span = span_of(track);
  const double coordinates = std::isinf(span) && gravity > 0 ? 0 : std::min(span, norm(system.start.position(body)));
  return std::max({std::min(tolerance::hair_of_a_fall * gravity, tolerance::hair_of_a_track * span),
                   tolerance::hair_of_coordinates * coordinates,
                   tolerance::hair_of_a_disc * system.nodes[body].radius});
}

// Calls visit(track, body) for each surface and each body that it acts on.
template <class Visit>
void for_each_body_on_surfaces(const System& system, const Visit& visit) {
  for (std::size_t track = 0; track < system.surfaces.size(); ++track) {
    if (system.surfaces[track].is_wire) continue;
    for (const std::size_t body : system.surfaces[track].bodies) visit(track, body);
  }
}

struct Misplaced {
  std::vector<PartRef> bodies;
  double deepest = 0;

  void add(std::size_t body, double depth = 0) {
    if (std::ranges::count(bodies, body_ref(body)) == 0) bodies.push_back(body_ref(body));
    deepest = std::max(deepest, depth);
  }
};

// Calls visit(contact, track, place) for each probe and each track or outline that it may start in. The contact has no
// piece yet, and `place` is the probe's in the frame of that track.
template <class Visit>
void for_each_probe(const System& system, const Motion& motion, const Visit& visit) {
  const auto visit_probes = [&](Contact contact) {
    const Surface& surface = surface_of(system, contact);
    for (; contact.probe < system.nodes[contact.body].probes.size(); ++contact.probe) {
      const Vec2 place = system.probe_of(contact.body, contact.probe).position(motion);
      visit(contact, surface.track, surface.frame ? surface.frame->local(place, motion) : place);
    }
  };
  for_each_body_on_surfaces(
      system, [&](std::size_t track, std::size_t body) { visit_probes(track_contact(system, body, track, {})); });
  for (const Surface& outline : system.outlines) {
    const std::size_t other = outline.frame.value_or(BodyFrame{}).centre.node;
    for (std::size_t body = 0; body < system.body_count(); ++body) {
      const double reach = system.nodes[body].reach + system.nodes[other].reach;
      if (body == other || norm(motion.position(body) - motion.position(other)) > reach ||
          !(system.is_free(body) || system.is_free(other)))
        continue;
      if (const std::optional<ContactLaw> law = law_between(system, body, other))
        visit_probes(
            {{ContactKind::Face, body, other, {}, 1, system.nodes[body].radius + system.nodes[other].radius}, *law});
    }
  }
}

// Adds a closed contact for each body that is a hair inside. A disc may be meant to start sunk in a soft surface.
void find_hairs(const System& system, const Motion& motion, std::vector<Contact>& contacts,
                std::map<PartRef, Misplaced>& by_part) {
  for_each_probe(system, motion, [&](Contact contact, const Track& track, Vec2 place) {
    const double error = typing_error(system, contact.body);
    const double hair = hair_for(system, track, contact.body);
    const std::optional<Bearing> bearing = bearing_of(track, place, contact.reach + hair, error);
    const double depth = bearing ? contact.reach - bearing->height : 0;
    if (!bearing || depth <= error || depth > hair || (contact.law.is_soft() && system.nodes[contact.body].reach > 0))
      return;
    contact.piece = bearing->piece;
    if (other_face(system, contact)) return;
    contact.mode.closed = true;
    contact.law.stiffness = 0;
    contacts.push_back(contact);
    if (depth > 10 * error) by_part[touched_part(system, contact)].add(contact.body, depth);
  });
}

// Nothing else explains where it is: no link ends on it, and it touches nothing.
std::vector<bool> loose_bodies(const System& system, std::span<const Contact> contacts) {
  std::vector<bool> is_loose(system.nodes.size(), true);
  for (const std::vector<std::size_t>& route : system.routes) {
    for (const std::size_t node : route) is_loose[node] = false;
  }
  for (const Contact& contact : contacts) {
    if (contact.kind != ContactKind::Constraint && contact.mode.closed) is_loose[contact.body] = false;
    if (contact.kind == ContactKind::Face && contact.mode.closed) is_loose[contact.other] = false;
  }
  return is_loose;
}

bool lies_behind(const System& system, const Track& track, const Motion& motion, std::size_t body) {
  const Vec2 centre = motion.position(body);
  const double error = typing_error(system, body);
  const double span = span_of(track);
  if (std::isinf(span)) return track.has_behind_it(centre) && !nearest_piece(track, centre, 10 * error);
  const bool may_be_inside = track.is_closed() && track.bounds().overlaps({centre, centre});
  const std::optional<Bearing> bearing =
      bearing_of(track, centre, (may_be_inside ? 1 : tolerance::under_a_track) * span, error);
  return bearing && bearing->height < -10 * error && bearing->normal.y > tolerance::wall_tilt &&
         dot(bearing->normal, motion.velocity(body)) <= 0;
}

bool drops_off(const System& system, const Track& track, const Motion& motion, std::size_t body) {
  const double radius = system.nodes[body].radius;
  const double hair = hair_for(system, track, body);
  const std::optional<Bearing> bearing =
      bearing_of(track, motion.position(body), radius + hair, typing_error(system, body));
  if (!bearing || std::abs(bearing->height) < radius - hair || bearing->normal.y > -tolerance::wall_tilt) return false;
  const double pull = system.nodes[body].feels_gravity ? -system.parameters.gravity() * bearing->normal.y : 0;
  const Vec2 velocity = motion.velocity(body);
  const bool hangs_below = radius > hair && bearing->height > 0;
  return pull > 0 && !hangs_below && dot(velocity, velocity) * bearing->curvature < tolerance::slow_in_a_loop * pull;
}

// Bodies may be meant to be on either side of a wall, but not to lean on its back.
void find_shapes_behind_walls(const System& system, const RunState& state, std::map<std::size_t, Misplaced>& behind) {
  for_each_body_on_surfaces(system, [&](std::size_t index, std::size_t body) {
    const Surface& wall = system.surfaces[index];
    if (!system.nodes[body].outline) return;
    const auto seen = [&](Vec2 point) { return wall.frame ? wall.frame->local(point, state.motion) : point; };
    const double radius = system.nodes[body].radius;
    const double hair = hair_for(system, wall.track, body);
    for (std::size_t probe = 0; probe < system.nodes[body].probes.size(); ++probe) {
      const Vec2 place = seen(system.probe_of(body, probe).position(state.motion));
      const std::optional<Bearing> bearing = bearing_of(wall.track, place, radius + hair, typing_error(system, body));
      const auto holds_it = [&](const Contact& contact) {
        return contact.kind == ContactKind::Track && contact.body == body && contact.probe == probe;
      };
      if (bearing && std::abs(bearing->normal.y) <= tolerance::wall_tilt &&
          std::abs(bearing->height + radius) <= hair &&
          dot(bearing->normal, seen(state.motion.position(body)) - place) < -hair &&
          std::ranges::none_of(state.modes.contacts, holds_it))
        behind[index].add(body);
    }
  });
}

}  // namespace

// A second pass finds the other side of a corner.
void put_on_surfaces(const System& system, RunState& state, std::vector<std::string>& warnings) {
  std::vector<Contact> contacts = state.modes.contacts;
  std::map<PartRef, Misplaced> by_part;
  Motion motion = state.motion;
  for (int pass = 0; pass < 2; ++pass) {
    const std::size_t known = contacts.size();
    find_hairs(system, motion, contacts, by_part);
    if (contacts.size() == known) break;
    sort_contacts(contacts);
    try {
      place_on_constraints(system, contacts, state.scales, Placing::Exactly, motion);
    } catch (const RunFailure&) {
      return;  // Its constraints hold it where it is, which the other warnings speak of.
    }
  }
  state.motion = motion;
  for (const auto& [part, misplaced] : by_part) {
    const bool is_one = misplaced.bodies.size() == 1;
    warnings.push_back(list_names(system, misplaced.bodies) + (is_one ? " started " : " started up to ") +
                       rounded_text(misplaced.deepest) + " " + unit_text(dimension::length, system.world.units()) +
                       " inside " + system.name_of(part) + (is_one ? ", and was" : ", and were") +
                       " put on it. To be exact, type more digits or a formula.");
  }
}

// A shape whose centre is behind a track as well is spoken of as that. Two that coincide have only their centres
// inside.
void find_overlapping_shapes(const System& system, const Motion& motion, std::vector<PartRef>& overlapping) {
  if (system.outlines.empty()) return;
  for_each_probe(system, motion, [&](const Contact& contact, const Track& track, Vec2 place) {
    const bool is_face = contact.kind == ContactKind::Face;
    if (contact.law.is_soft() ||
        (is_face ? system.nodes[contact.other].probes.size() == 2 : !system.nodes[contact.body].outline))
      return;
    const double error = 10 * typing_error(system, contact.body);
    const auto is_inside = [&](Vec2 point) {
      const std::optional<Bearing> bearing =
          bearing_of(track, point, system.nodes[is_face ? contact.other : contact.body].reach, error);
      return bearing && bearing->height < -error;
    };
    const std::optional<BodyFrame>& frame = surface_of(system, contact).frame;
    const Vec2 centre = frame ? frame->local(motion.position(contact.body), motion) : motion.position(contact.body);
    if (is_face ? !is_inside(place) && !is_inside(place + tolerance::hair_of_a_track * (centre - place))
                : !is_inside(place) || is_inside(centre))
      return;
    for (const PartRef part : {body_ref(contact.body), touched_part(system, contact)}) {
      if (std::ranges::count(overlapping, part) == 0) overlapping.push_back(part);
    }
  });
}

void warn_of_wrong_sides(const System& system, const RunState& state, std::vector<std::string>& warnings) {
  const std::vector<bool> is_loose = loose_bodies(system, state.modes.contacts);
  std::map<std::size_t, Misplaced> behind;
  std::map<std::size_t, Misplaced> dropping;
  for_each_body_on_surfaces(system, [&](std::size_t index, std::size_t body) {
    if (!is_loose[body] || system.world.tracks[index].has(track_key::carrier_position)) return;
    const Track& track = system.surfaces[index].track;
    if (drops_off(system, track, state.motion, body)) {
      dropping[index].add(body);
    } else if (lies_behind(system, track, state.motion, body)) {
      behind[index].add(body);
    }
  });
  find_shapes_behind_walls(system, state, behind);
  for (const auto& [track, misplaced] : dropping) warnings.push_back(passage_warning(system, misplaced.bodies, track));
  for (const auto& [track, misplaced] : behind) {
    const bool is_one = misplaced.bodies.size() == 1;
    warnings.push_back(list_names(system, misplaced.bodies) + (is_one ? " starts" : " start") + " behind " +
                       system.name_of({Section::Tracks, track}) + ", which pushes only from its front. Move " +
                       (is_one ? "it" : "them") + " to the other side, or flip the track.");
  }
}

}  // namespace fb
