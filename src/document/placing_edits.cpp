#include "document/placing_edits.h"
#include <QtMath>
#include <algorithm>
#include "document/follow_parameters.h"
#include "document/round_numbers.h"
#include "formula/text.h"
#include "geometry/track_places.h"
#include "model/amount.h"
#include "model/edits.h"
#include "model/world_formulas.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr int kept_digits = 12;

/// A lone parameter takes the value, so that its slider follows. A formula that already gives it stays.
void give_number(World& world, std::size_t body, const Part& earlier, Key<Scalar> key, double value) {
  const Field& field = *body_kind().field(key.name);
  const Scalar was = earlier.get(key);
  const auto* text = std::get_if<std::string>(&was);
  const bool is_same =
      earlier.has(key) && !varies(world, field, was) &&
      std::abs(ParameterValues(world).evaluate(earlier, key) - value) <= tolerance::typed_digits * std::abs(value);
  const bool is_parameter = text != nullptr && std::ranges::count(world.parameters, *text, &Parameter::name) > 0;
  if (is_parameter && !is_same) give_value(world, *text, value, kept_digits);
  world.bodies[body].set(key, is_same || is_parameter ? was : as_typed(value, field.unit));
}

Vec2 place_of_end(const System& system, const End& end) {
  const auto* point = std::get_if<Point>(&end);
  return point != nullptr ? system.parameters.evaluate(*point, dimension::length)
                          : system.anchor_named(std::get<std::string>(end)).position(system.start);
}

Vec2 in_frame_of(const Surface& track, const System& system, Vec2 point) {
  return track.frame ? track.frame->local(point, system.start) : point;
}

bool reaches(const System& system, std::size_t body, const Surface& surface, const TrackPlace& place, double slack) {
  for (std::size_t probe = 0; probe < system.nodes[body].probes.size(); ++probe) {
    const Vec2 corner = in_frame_of(surface, system, system.probe_of(body, probe).position(system.start));
    if (dot(corner - place.point, place.normal) <= system.nodes[body].radius + slack) return true;
  }
  return false;
}

// A drag lays a round body on a surface exactly. Any other need only touch it, or be dropped across it.
bool follow_onto_track(World& world, const System& system, std::size_t body, const Part& earlier, std::size_t track) {
  const Surface& surface = system.surfaces[track];
  const Particle& node = system.nodes[body];
  const Vec2 centre = in_frame_of(surface, system, system.start.position(body));
  const double reach = (node.outline ? node.reach : node.radius) + tolerance::jump * (node.reach + norm(centre));
  const std::optional<TrackPlace> place = place_near(surface.track, centre, reach);
  const std::optional<double> distance = distance_along(surface.track, centre, reach);
  if (!place || !distance || (node.outline && !reaches(system, body, surface, *place, reach - node.reach)))
    return false;
  using namespace placing_key;
  world.bodies[body].set(on, world.tracks[track].name());
  if (!earlier.has(body_key::angle)) world.bodies[body].reset(body_key::angle.name);
  const bool was_here = earlier.get(on) == world.tracks[track].name();
  const bool keeps_x = was_here && earlier.has(x) && !surface.track.is_closed() &&
                       world.tracks[track].has(track_key::y) && !world.tracks[track].has(track_key::x);
  const bool keeps_y =
      was_here && earlier.has(y) &&
      norm(place_with(surface.track, &Vec2::y, place->point.y).value_or(TrackPlace{{infinity, 0}}).point -
           place->point) <= reach;
  give_number(world, body, was_here ? earlier : Part(body_kind()), keeps_x ? x : (keeps_y ? y : along),
              keeps_x ? place->point.x : (keeps_y ? place->point.y : *distance));
  if (earlier.has_members_of(body_key::velocity.name) && !earlier.has(heading)) world.bodies[body].reset(heading.name);
  return true;
}

void write_from(World& world, const System& system, std::size_t body, const Part& earlier, const End& end) {
  using namespace placing_key;
  const Vec2 away = system.start.position(body) - place_of_end(system, end);
  world.bodies[body].set(from, {end});
  give_number(world, body, earlier, distance, norm(away));
  const bool is_plumb = std::abs(away.x) <= tolerance::typed_digits * -away.y;
  if (earlier.has(angle) || !is_plumb) give_number(world, body, earlier, angle, std::atan2(away.y, away.x));
}

}  // namespace

void keep_what_placings_gave(World& world, const System& system) {
  using namespace placing_key;
  for (Part& body : world.bodies) {
    const auto found = system.names.find(body.name());
    if (found == system.names.end() || found->second.section != Section::Bodies) continue;
    const Part& earlier = system.world.part(found->second);
    const Anchor centre = system.centre_of(found->second.index);
    if (earlier.has_members_of(body_key::position.name) && !body.has_members_of(body_key::position.name) &&
        !body.has(body_key::position))
      body.set(body_key::position, to_point(centre.position(system.start)));
    if (!earlier.has(on) || body.has(on)) continue;
    if (!body.has(body_key::angle) && centre.angle(system.start) != 0)
      body.set(body_key::angle, centre.angle(system.start));
    if (!body.has_members_of(body_key::velocity.name)) continue;
    const Vec2 velocity = centre.velocity(system.start);
    const double sign = system.parameters.evaluate(earlier, speed) < 0 ? -1 : 1;
    if (!body.has(heading)) body.set(heading, std::atan2(sign * velocity.y + 0.0, sign * velocity.x + 0.0));
    if (body.get(rolling)) body.set(body_key::omega, centre.spin(system.start)).reset(rolling.name);
  }
}

void place_on_track(World& world, const System& system, std::size_t body, std::size_t track) {
  const Surface& surface = system.surfaces.at(track);
  const Vec2 centre = in_frame_of(surface, system, system.start.position(body));
  const double reach = 2 * (norm(centre) + surface.track.size()) + system.nominal_length;
  Part& part = world.bodies.at(body);
  part.reset_members_of(body_key::position.name);
  part.set(placing_key::on, world.tracks[track].name())
      .set(placing_key::along, without_rounding_error(distance_along(surface.track, centre, reach).value_or(0)));
  part.reset(body_key::angle.name);
}

void place_from_end(World& world, const System& system, std::size_t body, const End& end) {
  world.bodies.at(body).reset_members_of(body_key::position.name);
  write_from(world, system, body, Part(body_kind()), end);
}

bool follow_with_placing(World& world, const System& system, std::size_t body, const Part& earlier) {
  using namespace placing_key;
  if (world.bodies.at(body).has_members_of(body_key::position.name)) return true;
  if (world.settings.get(settings_key::start) == "equilibrium" || earlier.has(level)) return false;
  if (earlier.has(from)) {
    write_from(world, system, body, earlier, earlier.get(from).front());
    return true;
  }
  const std::optional<PartRef> own = world.find(earlier.get(on));
  bool is_placed = own && follow_onto_track(world, system, body, earlier, own->index);
  for (std::size_t track = 0; track < world.tracks.size() && !is_placed; ++track)
    is_placed =
        acts_on(world.tracks[track], world.bodies[body]) && follow_onto_track(world, system, body, earlier, track);
  if (is_placed && earlier.get(rolling)) world.bodies[body].set(rolling, true).reset(body_key::omega.name);
  return is_placed;
}

bool follow_with_speed_and_angle(World& world, const System& system, std::size_t body, const Part& earlier) {
  using namespace placing_key;
  const bool was_polar = earlier.has_members_of(body_key::velocity.name);
  if (!was_polar &&
      (!earlier.has(on) || !is_bare(earlier.get(body_key::velocity).x) || !is_bare(earlier.get(body_key::velocity).y)))
    return false;
  if (world.bodies.at(body).has_members_of(body_key::velocity.name)) return true;
  const Vec2 velocity = system.start.velocity(body);
  const std::optional<PartRef> track = earlier.has(heading) ? std::nullopt : world.find(earlier.get(on));
  const std::optional<TrackPlace> place =
      track ? place_near(system.surfaces[track->index].track, system.start.position(body),
                         system.nodes[body].reach + system.nominal_length)
            : std::nullopt;
  // A finger's arrow that lies nearly along the track is meant to.
  const bool is_along =
      place && std::abs(cross(place->ahead, velocity)) <= std::sin(qDegreesToRadians(10.0)) * norm(velocity);
  if (!was_polar && (!is_along || velocity == Vec2{})) return false;
  const double pace = was_polar ? norm(velocity) : snap_to(norm(velocity), round_down(norm(velocity) / 40));
  give_number(world, body, earlier, speed, is_along ? std::copysign(pace, dot(place->ahead, velocity)) : pace);
  if (!is_along) give_number(world, body, earlier, heading, std::atan2(velocity.y, velocity.x));
  if (earlier.get(rolling)) world.bodies[body].set(rolling, true);
  return true;
}

}  // namespace fb
