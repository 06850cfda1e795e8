#include "app/input/cable_route.h"

#include <algorithm>

#include "app/input/hit_test.h"
#include "app/input/snapping.h"
#include "app/input/spots.h"
#include "app/view/strokes.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"

namespace fb {
namespace {

// In pixels.
constexpr double least_detour = 36;
constexpr double shortest_leg = 44;
// Of angles: a turn counts from 50°, and a leg is straightened from within 20°.
constexpr double cosine_of_turn = 0.64;
constexpr double sine_of_pull = 0.34;

// Douglas and Peucker: the point farthest from the chord is a corner, and so on for each half.
void find_corners(const QPolygonF& stroke, qsizetype first, qsizetype last, QPolygonF& corners) {
  qsizetype farthest = first;
  double detour = least_detour;
  for (qsizetype index = first + 1; index < last; ++index) {
    const double distance = distance_to_line(stroke[index], {stroke[first], stroke[last]});
    if (distance <= detour) continue;
    detour = distance;
    farthest = index;
  }
  if (farthest == first) return;
  find_corners(stroke, first, farthest, corners);
  corners << stroke[farthest];
  find_corners(stroke, farthest, last, corners);
}

void add_sharp_turns(const Scene& scene, const QPolygonF& stroke, std::vector<Waypoint>& route) {
  QPolygonF corners{stroke.front()};
  find_corners(stroke, 0, stroke.size() - 1, corners);
  corners << stroke.back();
  for (qsizetype index = 1; index + 1 < corners.size();) {
    const Vec2 in = in_world(corners[index] - corners[index - 1]);
    const Vec2 out = in_world(corners[index + 1] - corners[index]);
    if (std::min(norm(in), norm(out)) >= shortest_leg && dot(direction(in), direction(out)) < cosine_of_turn) {
      route.push_back({std::nullopt, snapped_point(scene, corners[index++])});
    } else {
      corners.remove(index);
    }
  }
}

// The direction in which the leg from an end to `next` is meant to run, if it is near one.
std::optional<Vec2> intended_direction(const Scene& scene, const Waypoint& end, Vec2 next) {
  std::vector<Vec2> candidates;
  for (std::size_t track = 0; track < scene.world.tracks.size() && end.body; ++track) {
    const double reach = scene.system.nodes[*end.body].reach + 1 / scene.camera.scale();
    const std::optional<TrackPoint> foot = nearest_on_track(scene.system, track, end.position, reach);
    if (foot && foot->normal.y > 0.1 && acts_on(scene.world.tracks[track], scene.world.bodies[*end.body]))
      candidates.push_back(left_of(foot->normal));
  }
  candidates.push_back({0, 1});
  for (const Vec2 along : candidates) {
    if (std::abs(cross(along, direction(next - end.position))) < sine_of_pull) return along;
  }
  return std::nullopt;
}

void move_onto_line(Waypoint& point, Vec2 through, Vec2 along) {
  point.position =
      along.x == 0 ? Vec2{through.x, point.position.y} : through + dot(point.position - through, along) * along;
}

// One turn between two legs is where they meet. Upright legs never do, so they get a wheel each, as in an Atwood
// machine.
void fit_single_turn(std::vector<Waypoint>& route, Vec2 first_along, Vec2 last_along) {
  const Vec2 first = route.front().position;
  const Vec2 last = route.back().position;
  const double sine = cross(first_along, last_along);
  if (std::abs(sine) > sine_of_pull) {
    route[1].position = first + cross(last - first, last_along) / sine * first_along;
    if (last_along.x == 0) route[1].position.x = last.x;
    return;
  }
  Waypoint second = route[1];
  move_onto_line(route[1], first, first_along);
  move_onto_line(second, last, last_along);
  if (second.position != route[1].position) route.insert(route.begin() + 2, second);
}

bool is_wheel(const Scene& scene, std::size_t body) {
  const std::string shape = scene.world.bodies[body].get(body_key::shape);
  return shape == "disc" || shape == "hoop";
}

Turn turn_about(Vec2 from_centre, Vec2 heading) {
  return cross(from_centre, heading) > 0 ? Turn::Anticlockwise : Turn::Clockwise;
}

// A rope that starts or ends on a wheel's edge is wound on it. One that passes a wheel goes round the side that it
// bends about.
void wind_on_rims(const Scene& scene, const QPolygonF& stroke, std::vector<Waypoint>& route) {
  for (std::size_t index = 0; index < route.size(); ++index) {
    Waypoint& point = route[index];
    const bool is_an_end = index == 0 || index + 1 == route.size();
    if (!point.body || !is_wheel(scene, *point.body)) continue;
    const Disc& wheel = scene.discs[*point.body];
    const Vec2 centre = scene.snapshot.bodies[*point.body].position;
    const Vec2 touched = in_world((index == 0 ? stroke.front() : stroke.back()) - wheel.centre);
    if (is_an_end && norm(touched) < 0.65 * wheel.radius) continue;
    const Vec2 in = index > 0 ? centre - route[index - 1].position : Vec2{};
    const Vec2 out = index + 1 < route.size() ? route[index + 1].position - centre : Vec2{};
    point = {point.body, centre, {}, is_an_end ? turn_about(touched, in + out) : turn_about(in, out)};
  }
}

void straighten_end_legs(const Scene& scene, std::vector<Waypoint>& route) {
  Waypoint& second = route[1];
  Waypoint& next_to_last = route[route.size() - 2];
  const std::optional<Vec2> first_along = intended_direction(scene, route.front(), second.position);
  const std::optional<Vec2> last_along = intended_direction(scene, route.back(), next_to_last.position);
  if (route.size() == 3 && !second.body && first_along && last_along) {
    fit_single_turn(route, *first_along, *last_along);
    return;
  }
  if (first_along && !second.body) move_onto_line(second, route.front().position, *first_along);
  if (last_along && !next_to_last.body) move_onto_line(next_to_last, route.back().position, *last_along);
}

}  // namespace

Waypoint waypoint_at(const Scene& scene, QPointF at) {
  const std::optional<std::size_t> body = body_at(scene, at);
  const FigureSpot spot = body ? spot_on(scene, *body, at) : FigureSpot{std::nullopt, snapped_point(scene, at), {}};
  return {spot.body, spot.position, spot.offset};
}

std::vector<Waypoint> cable_route(const Scene& scene, const QPolygonF& stroke) {
  std::vector<Waypoint> route{waypoint_at(scene, stroke.front())};
  const Waypoint tip = waypoint_at(scene, stroke.back());
  std::vector<std::size_t> pulleys;
  for (std::size_t body = 0; body < scene.discs.size(); ++body) {
    if ((scene.looks.bodies[body].pulley || is_wheel(scene, body)) && body != tip.body) pulleys.push_back(body);
  }
  QPolygonF leg{stroke.front()};
  for (qsizetype index = 1; index < stroke.size(); ++index) {
    // A quick finger is sampled on either side of a pulley and never on it.
    const auto crossed = std::ranges::find_if(pulleys, [&](std::size_t body) {
      const Disc& wheel = scene.discs[body];
      return distance_to_line(wheel.centre, {stroke[index - 1], stroke[index]}) < wheel.radius + 14;
    });
    if (crossed == pulleys.end()) {
      leg << stroke[index];
    } else if (route.back().body != *crossed) {
      add_sharp_turns(scene, leg << scene.discs[*crossed].centre, route);
      route.push_back({*crossed, scene.snapshot.bodies[*crossed].position});
      leg = {scene.discs[*crossed].centre};
    }
  }
  add_sharp_turns(scene, leg << stroke.back(), route);
  route.push_back(tip);
  wind_on_rims(scene, stroke, route);
  if (route.size() > 2) straighten_end_legs(scene, route);
  // A rope that leaves a rim nearly upright does so exactly.
  for (const auto& [end, wheel] :
       {std::pair(&route.front(), &route[1]), std::pair(&route.back(), &route[route.size() - 2])}) {
    if (end->body || !wheel->rim || !wheel->body) continue;
    const Vec2 away = end->position - wheel->position;
    const bool is_on_the_right = (*wheel->rim == Turn::Anticlockwise) == ((away.y > 0) == (end == &route.back()));
    const double side = (is_on_the_right ? 1 : -1) * scene.looks.bodies[*wheel->body].radius;
    if (std::abs(away.x - side) < sine_of_pull * std::abs(away.y)) end->position.x = wheel->position.x + side;
  }
  return route;
}

}  // namespace fb
