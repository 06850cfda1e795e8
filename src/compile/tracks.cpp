#include "compile/tracks.h"
#include <algorithm>
#include <numbers>
#include "compile/materials.h"
#include "elements/system_builder.h"
#include "model/edits.h"
#include "model/segments.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

Track read_arc(const PartReader& reader, Facing facing) {
  using namespace track_key;
  constexpr double whole_turn = 2 * std::numbers::pi;
  if (!reader.part().has(arc_radius)) throw InputError("An arc needs it.").within("arc.radius");
  if (reader.part().has(arc_from) != reader.part().has(arc_to))
    throw InputError("Give both from and to, or for a whole circle neither.").within("arc");
  const double from = reader.number(arc_from);
  const double to = reader.optional_number(arc_to).value_or(whole_turn);
  if (from == to) throw InputError("It is empty: from and to are the same.").within("arc");
  if (std::abs(to - from) > whole_turn * (1 + tolerance::typed_digits))
    throw InputError("It goes round more than once. Angles are in radians; for degrees, write as in 90°.")
        .within("arc");
  return Track::arc(reader.vector(arc_center), reader.number(arc_radius), from, to, facing);
}

Track read_points(const PartReader& reader, Facing facing) {
  using namespace track_key;
  const bool is_spline = reader.part().get(spline);
  if (is_spline && reader.number(fillet) > 0) throw InputError("A spline has no corners to round.").within("fillet");
  return at_place("points", [&] {
    std::vector<Vec2> corners;
    for (const Point& point : reader.part().get(points))
      corners.push_back(reader.system().parameters.evaluate(point, dimension::length));
    return is_spline ? Track::spline(corners, facing) : Track::polyline(corners, reader.number(fillet), facing);
  });
}

}  // namespace

std::vector<Neighbourhood> starting_places(const System& system) {
  const double gravity = std::abs(system.parameters.gravity());
  std::vector<Neighbourhood> places;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (!system.is_free(body)) continue;
    const double speed = norm(system.start.velocity(body));
    const double in_a_second = gravity > 0 ? gravity : speed;
    const double from_origin = norm(system.start.position(body)) + system.nodes[body].size;
    double reach = from_origin > 0 && in_a_second > 0 ? std::min(from_origin, in_a_second) : from_origin + in_a_second;
    if (from_origin == 0 && speed > 0 && gravity > 0) reach = std::min(reach, speed * speed / gravity);
    places.push_back({system.start.position(body).x, reach > 0 ? reach : 1});
  }
  if (places.empty()) places.push_back({0, 1});
  return places;
}

Track read_track_shape(const PartReader& reader, const std::vector<Neighbourhood>& places) {
  using namespace track_key;
  const Part& part = reader.part();
  const Facing facing = part.get(flip) ? Facing::Flipped : Facing::Natural;
  const bool has_formulas = part.has(x) || part.has(y) || part.has(range);
  const bool is_arc = part.has_members_of("arc");
  if (part.has(segments)) {
    if (is_arc || has_formulas || part.has(points) || part.has(fillet) || part.has(spline))
      throw InputError("A track made of segments cannot have another shape too.");
    return Track::chain(laid_segments(reader.system().parameters, part), facing);
  }
  if (part.has(origin) || part.has(origin_after))
    throw InputError("Only a track made of segments has one.").within("origin");
  if (is_arc && (has_formulas || part.has(points))) throw InputError("An arc cannot have x, y, range or points too.");
  if (part.has(points) && has_formulas) throw InputError("A track made of points cannot have x, y or range too.");
  if (part.has(points)) return read_points(reader, facing);
  if (!is_arc && !part.has(y))
    throw InputError("A track needs a shape: y in x; or x, y and range in u; or points; or arc; or segments.");
  if (reader.number(fillet) > 0) throw InputError("Only a track made of points can be rounded.").within("fillet");
  if (part.get(spline)) throw InputError("It needs points to go through.").within("spline");
  if (is_arc) return read_arc(reader, facing);
  const Vec2 span = part.has(range) ? reader.vector(range) : Vec2{-infinity, infinity};
  if (part.has(x)) {
    if (!part.has(range)) throw InputError("A curve in u needs a range.").within("range");
    if (span.x == span.y) throw InputError("It is empty.").within("range");
    return Track::parametric(Curve(reader.formula(x, {"u"}), reader.formula(y, {"u"})), span.x, span.y, facing);
  }
  if (span.x >= span.y) throw InputError("It must run from the lower x to the higher.").within("range");
  const Expression height = reader.formula(y, {"x"});
  Curve curve(variable(0), height);
  if (curve.switch_count() == 0 && derivative(height, 0)->operation == Operation::Number) {
    return at_place("y", [&] { return Track::line(curve, span.x, span.y, facing); });
  }
  return Track::graph(height, span.x, span.y, places, facing);
}

std::optional<BodyFrame> read_track_frame(const PartReader& reader) {
  using namespace track_key;
  if (!reader.part().has(carrier)) return std::nullopt;
  const Anchor centre = reader.system().centre_of(reader.body(carrier));
  const Motion& start = reader.system().start;
  return BodyFrame{centre,
                   reader.part().has(carrier_position) ? reader.vector(carrier_position) : centre.position(start),
                   reader.optional_number(carrier_angle).value_or(centre.angle(start))};
}

void read_track(const PartReader& reader, const std::vector<Neighbourhood>& places, System& system) {
  Surface surface{read_track_shape(reader, places), reader.part().get(track_key::kind) == "wire"};
  if (reader.part().has(track_key::bodies)) {
    for (const std::string& name : reader.part().get(track_key::bodies)) {
      surface.bodies.push_back(at_place("bodies", [&] { return reader.body_named(name); }));
    }
    std::ranges::sort(surface.bodies);
    surface.bodies.erase(std::unique(surface.bodies.begin(), surface.bodies.end()), surface.bodies.end());
  } else {
    for (std::size_t body = 0; body < system.body_count(); ++body) {
      if (acts_on(reader.part(), system.world.bodies[body])) surface.bodies.push_back(body);
    }
  }
  if (!surface.is_wire) {
    Track::Riders riders{.have_faces = !system.outlines.empty()};
    for (const std::size_t body : surface.bodies)
      riders.largest_radius = std::max(riders.largest_radius, system.nodes[body].radius);
    surface.track.prepare_for(riders);
  }
  surface.frame = read_track_frame(reader);
  if (surface.frame) {
    system.nodes[surface.frame->centre.node].shows_its_angle = true;
    std::erase(surface.bodies, surface.frame->centre.node);
  }
  const bool can_give = surface.frame && system.is_free(surface.frame->centre.node);
  std::erase_if(surface.bodies, [&](std::size_t body) {
    const PairException* exception = system.exception_for(body_ref(body), reader.ref());
    return (!system.is_free(body) && !(can_give && reader.part().has(track_key::bodies))) ||
           (exception != nullptr && !exception->collides);
  });
  if (!surface.is_wire) surface.material = collision_material(system).value_or(Material{});
  surface.material.friction =
      read_friction(reader).value_or(surface.material.stiffness > 0 ? surface.material.friction : Friction{});
  surface.material.restitution = reader.number(key::restitution);
  read_varying_material(reader, system, surface);
  system.surfaces.push_back(std::move(surface));
}

}  // namespace fb
