#include "app/input/snapping.h"

#include <QtMath>
#include <algorithm>
#include <cmath>

#include "document/pair_edits.h"
#include "document/round_numbers.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "geometry/nearest.h"
#include "geometry/track_places.h"
#include "model/display_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

// In pixels.
constexpr double coarsest_position_step = 16;
constexpr double coarsest_vector_step = 6;
constexpr double axis_pull = 7;
constexpr double surface_pull = 18;
constexpr double deepest_rescue = 45;

std::optional<Vec2> place_on_track(const Scene& scene, std::size_t track, Vec2 point, double radius) {
  const double pixel = 1 / scene.camera.scale();
  if (is_wire(scene.world.tracks[track])) {
    const double anywhere_in_view = 2 * length_of(scene.camera.viewport().center()) * pixel;
    const std::optional<TrackPoint> foot = nearest_on_track(scene.system, track, point, anywhere_in_view);
    return foot ? std::optional(foot->position) : std::nullopt;
  }
  const std::optional<TrackPoint> foot = nearest_on_track(scene.system, track, point, radius + deepest_rescue * pixel);
  if (!foot) return std::nullopt;
  const Vec2 offset = point - foot->position;
  const bool beyond_its_end = std::abs(cross(offset, foot->normal)) > 4 * pixel;
  if (beyond_its_end || dot(offset, foot->normal) > radius + surface_pull * pixel) return std::nullopt;
  return foot->position + radius * foot->normal;
}

// On the axis of a free spring, at its tip or compressing it.
std::optional<Vec2> place_on_plate(const LinkState& link, Vec2 point, double radius, double pixel) {
  if (link.shape != LinkShape::Plate) return std::nullopt;
  const Vec2 axis = direction(link.points.back() - link.points.front());
  const Vec2 offset = point - link.points.front();
  const double length = dot(offset, axis) - radius;
  if (std::abs(cross(axis, offset)) > surface_pull * pixel || length <= 0 ||
      length > link.rest_length + surface_pull * pixel) {
    return std::nullopt;
  }
  return link.points.front() + (std::min(length, link.rest_length) + radius) * axis;
}

// On its wire, or else on the nearest surface close by.
std::optional<Vec2> place_on_tracks(const Scene& scene, const Part& body, Vec2 point, double radius) {
  std::optional<Vec2> nearest;
  for (std::size_t track = 0; track < scene.world.tracks.size(); ++track) {
    if (!acts_on(scene.world.tracks[track], body)) continue;
    const std::optional<Vec2> place = place_on_track(scene, track, point, radius);
    if (place && is_wire(scene.world.tracks[track])) return place;
    if (place && (!nearest || norm(*place - point) < norm(*nearest - point))) nearest = place;
  }
  return nearest;
}

// A box lies flat on what it is dropped on. A shape that has been turned keeps its angle, and stands on a corner.
std::optional<Vec2> place_outline(const Scene& scene, const Part& body, Vec2 point) {
  const auto is_joined = [&](const Part& link) {
    return (link.kind().key == "pin" || link.kind().key == "weld") && is_tied_to(link, body.name());
  };
  if (!body.name().empty() && std::ranges::any_of(scene.world.constraints, is_joined)) return std::nullopt;
  const ParameterValues& values = scene.system.parameters;
  const std::optional<PartRef> own = scene.world.find(body.name());
  double height = values.evaluate(body, body_key::radius);
  if (own && (body.has(body_key::angle) || body.has(body_key::points))) {
    const std::vector<Vec2> corners =
        corners_of(scene.system, own->index, {.angle = values.evaluate(body, body_key::angle)});
    height -= std::ranges::min(corners, {}, &Vec2::y).y;
  } else {
    height += values.evaluate(body, body_key::size).y / 2;
  }
  return place_on_tracks(scene, body, point, height);
}

// By a sloping track, it is the distance along that is round.
Vec2 snapped_along_tracks(const Scene& scene, const Part& body, QPointF pixel) {
  const Vec2 point = scene.camera.to_world(pixel);
  const ParameterValues& values = scene.system.parameters;
  const double reach = values.evaluate(body, body_key::radius) + values.evaluate(body, body_key::size).y / 2 +
                       surface_pull / scene.camera.scale();
  for (std::size_t index = 0; index < scene.world.tracks.size() && scene.world.view.get(view_key::snap); ++index) {
    const Track& track = scene.system.surfaces[index].track;
    const bool is_measured_along = acts_on(scene.world.tracks[index], body) &&
                                   !scene.world.tracks[index].has(track_key::y) && !scene.system.surfaces[index].frame;
    const std::optional<TrackPlace> nearby = is_measured_along ? place_near(track, point, reach) : std::nullopt;
    if (!nearby || nearby->ahead.y == 0 ||
        std::abs(cross(point - nearby->point, nearby->normal)) * scene.camera.scale() > 1)
      continue;
    if (const auto round =
            place_along(track, snap_to(distance_along(track, point, reach).value_or(0), snap_step(scene.camera))))
      return round->point + dot(point - nearby->point, nearby->normal) * round->normal;
  }
  return snapped_point(scene, pixel);
}

// Touching the first other disc that it would overlap.
std::optional<Vec2> place_against_disc(const Scene& scene, const Part& body, Vec2 point, double radius) {
  for (std::size_t other = 0; scene.system.body_contact && other < scene.world.bodies.size(); ++other) {
    const Vec2 centre = scene.snapshot.bodies[other].position;
    const double reach = radius + scene.system.nodes[other].radius;
    if (scene.world.bodies[other].name() == body.name() || scene.system.nodes[other].outline || reach == radius ||
        passes_through(scene.world, body.name(), scene.world.bodies[other].name()) ||
        norm(point - centre) >= reach * (1 - 1e-12))
      continue;
    return centre + reach * (point == centre ? Vec2{0, 1} : direction(point - centre));
  }
  return std::nullopt;
}

}  // namespace

double snap_step(const Camera& camera) { return round_down(coarsest_position_step / camera.scale()); }

Vec2 snapped_point(const Scene& scene, QPointF pixel) {
  const Vec2 point = scene.camera.to_world(pixel);
  if (!scene.world.view.get(view_key::snap)) return point;
  const double step = snap_step(scene.camera);
  return {snap_to(point.x, step), snap_to(point.y, step)};
}

Vec2 snapped_ramp_end(const Scene& scene, Vec2 from, QPointF pixel) {
  const Vec2 reach = scene.camera.to_world(pixel) - from;
  const double degrees = qRadiansToDegrees(std::atan2(reach.y, reach.x));
  if (!scene.world.view.get(view_key::snap)) return from + reach;
  const double length = snap_to(norm(reach), snap_step(scene.camera));
  for (const auto& [step, pull] : {std::pair{15.0, 3.0}, std::pair{5.0, 1.0}}) {
    const double round = snap_to(degrees, step);
    if (std::abs(round - degrees) > pull) continue;
    const Vec2 along{snap_to(std::cos(qDegreesToRadians(round)), 1e-14),
                     snap_to(std::sin(qDegreesToRadians(round)), 1e-14)};
    const Vec2 end = from + length * along;
    return {without_rounding_error(end.x), without_rounding_error(end.y)};
  }
  return snapped_point(scene, pixel);
}

QPointF free_spot(const Scene& scene, QPointF wanted) {
  constexpr double spacing = 64;
  constexpr int directions = 8;
  const QRectF room = scene.camera.viewport().adjusted(100, 80, -60, -80);
  const auto is_clear = [&](QPointF at) {
    return std::ranges::none_of(scene.discs,
                                [&](const Disc& disc) { return length_of(disc.centre - at) < disc.radius + 40; });
  };
  if (!scene.camera.viewport().contains(wanted)) wanted = scene.camera.viewport().center();
  if (is_clear(wanted)) return wanted;
  for (int ring = 1; ring <= 12; ++ring) {
    for (int turn = 0; turn < directions; ++turn) {
      const QPointF at = wanted + QLineF::fromPolar(ring * spacing, 360.0 * turn / directions).p2();
      if (room.contains(at) && is_clear(at)) return at;
    }
  }
  return wanted;
}

QPointF arrow_from_rim(const Disc& disc, QPointF pixel) {
  return std::max(0.0, length_of(pixel - disc.centre) - disc.radius) * unit_of(pixel - disc.centre);
}

Vec2 snapped_vector(const Scene& scene, QPointF pixels, double scale) {
  if (!scene.world.view.get(view_key::snap)) return in_world(pixels) / scale;
  const double step = round_down(coarsest_vector_step / scale);
  const auto snap = [&](double length) { return std::abs(length) < axis_pull ? 0 : snap_to(length / scale, step); };
  return {snap(pixels.x()), snap(-pixels.y())};
}

Vec2 snapped_to_track(const Scene& scene, QPointF pixel) {
  const Vec2 point = snapped_point(scene, pixel);
  return place_on_tracks(scene, Part(body_kind()), point, 0).value_or(point);
}

std::optional<TrackSpot> track_spot_near(const Scene& scene, QPointF pixel) {
  const Vec2 point = scene.camera.to_world(pixel);
  const double reach = surface_pull / scene.camera.scale();
  std::optional<TrackSpot> best;
  double least = infinity;
  const auto offer = [&](const TrackSpot& spot, double distance) {
    if (distance < std::exchange(least, std::min(least, distance))) best = spot;
  };
  for (std::size_t index = 0; index < scene.world.tracks.size(); ++index) {
    if (scene.system.surfaces[index].frame) continue;
    const Track& track = scene.system.surfaces[index].track;
    if (const std::optional<TrackPoint> foot = nearest_on_track(scene.system, index, point, reach)) {
      const TrackPoint round =
          nearest_on_track(scene.system, index, snapped_point(scene, scene.camera.to_screen(foot->position)), 2 * reach)
              .value_or(*foot);
      offer({index, round.position, round.normal}, 2 * reach + norm(foot->position - point));
    }
    for (const PieceId id : visible_pieces(track, Box{point, point}.grown(1.3 * reach))) {
      const Piece& piece = track.piece(id);
      for (const Toward toward : {Toward::Start, Toward::Finish}) {
        const std::optional<Neighbour> next = track.neighbour(id, toward, 0);
        const Vec2 end = toward == Toward::Start ? piece.start : piece.end;
        if (piece.endless_after || (next && next->joint == Joint::Smooth) || norm(end - point) > 1.3 * reach) continue;
        offer({index, end, track.front() * left_of(toward == Toward::Start ? piece.start_tangent : piece.end_tangent),
               true},
              norm(end - point));
      }
    }
  }
  return best;
}

double floor_level(const Scene& scene, QPointF pixel) {
  for (const Surface& surface : scene.system.surfaces) {
    for (const Vec2 end : surface.track.free_ends()) {
      if (std::abs(scene.camera.to_screen(end).y() - pixel.y()) < surface_pull) return without_rounding_error(end.y);
    }
  }
  return snapped_point(scene, pixel).y;
}

Vec2 resting_place(const Scene& scene, const Part& body, QPointF pixel) {
  constexpr int most_rounds = 40;
  if (!moves_freely(body)) return snapped_point(scene, pixel);
  const Vec2 point = snapped_along_tracks(scene, body, pixel);
  if (body.has(body_key::size) || body.has(key::length) || body.has(body_key::points))
    return place_outline(scene, body, point).value_or(point);
  const double radius = ParameterValues(scene.world).evaluate(body, body_key::radius);
  if (const std::optional<Vec2> stacked = place_against_disc(scene, body, point, radius);
      stacked && !place_on_tracks(scene, body, *stacked, radius))
    return *stacked;
  std::optional<Vec2> place = place_on_tracks(scene, body, point, radius);
  // Off a disc and back onto the track, until it touches both.
  for (int round = 0; place && round < most_rounds; ++round) {
    const std::optional<Vec2> beside = place_against_disc(scene, body, *place, radius);
    if (!beside) break;
    place = place_on_tracks(scene, body, *beside, radius).value_or(*beside);
  }
  if (place) return *place;
  for (const LinkState& link : scene.snapshot.links) {
    if (const auto on_plate = place_on_plate(link, point, radius, 1 / scene.camera.scale())) return *on_plate;
  }
  return point;
}

}  // namespace fb
