#include "app/view/scene.h"

#include <algorithm>

#include <numbers>
#include "document/track_edits.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr std::size_t most_bodies_with_arrows = 4;
constexpr std::size_t most_bodies_lifted = 24;
constexpr std::size_t most_corners = 40;

double point_radius(std::size_t bodies) {
  if (bodies <= 6) return 16;
  return bodies <= 40 ? 9 : 4;
}

QPointF lift_clear_of_surfaces(const Scene& scene, std::size_t body, double radius) {
  const Vec2 position = scene.snapshot.bodies[body].position;
  const double reach = radius / scene.camera.scale();
  QPointF lift;
  for (std::size_t track = 0; track < scene.world.tracks.size(); ++track) {
    if (is_wire(scene.world.tracks[track]) || !acts_on(scene.world.tracks[track], scene.world.bodies[body])) continue;
    const TrackPose pose(scene.system, track, scene.snapshot);
    std::optional<TrackPoint> foot = nearest_on_track(scene.system, track, pose.drawn(position), reach);
    if (foot) foot = TrackPoint{pose.placed(foot->position), turned(foot->normal, pose.turn)};
    if (!foot || dot(position - foot->position, foot->normal) < -0.05 * reach) continue;
    const double clearance = norm(position - foot->position) * scene.camera.scale() + dot(in_world(lift), foot->normal);
    lift += std::max(0.0, radius - clearance) * on_screen(foot->normal);
  }
  return lift;
}

}  // namespace

Scene::Scene(const World& shown_world, const Looks& shown_looks, const System& shown_system, const Snapshot& instant,
             const Camera& shown_camera, double marker_size)
    : world(shown_world),
      looks(shown_looks),
      colors(shown_looks.colors),
      system(shown_system),
      snapshot(instant),
      camera(shown_camera),
      marker_scale(marker_size) {
  const bool collide = world.settings.get(settings_key::collisions);
  const std::size_t count = snapshot.bodies.size();
  discs.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    const double true_radius = looks.bodies[index].radius * camera.scale();
    if (has_shape(index)) {
      const BodyState& state = snapshot.bodies[index];
      const Particle& body = system.nodes[index];
      const Vec2 middle = body.outline ? Vec2{} : turned(body.probes.front().offset, state.angle);
      discs.push_back(
          {camera.to_screen(state.position + middle), std::max(body.outline ? 0 : true_radius, 4 * marker_scale)});
      continue;
    }
    // Discs that collide must be seen to touch, so they keep their size for as long as they can be seen.
    const double least_disc = count <= 40 ? 4 : 1.2;
    const double least =
        marker_scale *
        (collide && true_radius > 0 ? least_disc : looks.bodies[index].drawn_radius.value_or(point_radius(count)));
    Disc disc{camera.to_screen(snapshot.bodies[index].position), std::max(true_radius, least)};
    if (true_radius < least && count <= most_bodies_lifted && is_in_view(disc)) {
      disc.centre += lift_clear_of_surfaces(*this, index, disc.radius);
    }
    discs.push_back(disc);
  }
  if (count > most_bodies_lifted) return;
  keep_ropes_parallel();
  lift_anchors();
}

// A point is drawn lifted off its slope. The pulley next to it goes to where the two legs, each shifted as its end is,
// meet.
void Scene::keep_ropes_parallel() {
  for (const LinkState& link : snapshot.links) {
    if (link.shape != LinkShape::Cable || !link.course.empty() || link.points.size() < 3) continue;
    const std::vector<std::optional<std::size_t>> bodies = bodies_on(link);
    const auto lift_of = [&](std::size_t index) {
      const std::optional<std::size_t> body = bodies[index];
      const bool is_an_end = index == 0 || index + 1 == bodies.size();
      return body && is_an_end && !has_shape(*body)
                 ? in_world(discs[*body].centre - camera.to_screen(link.points[index]))
                 : Vec2{};
    };
    for (std::size_t turn = 1; turn + 1 < bodies.size(); ++turn) {
      const Vec2 back = direction(link.points[turn - 1] - link.points[turn]);
      const Vec2 on = direction(link.points[turn + 1] - link.points[turn]);
      const std::optional<std::size_t> body = bodies[turn];
      if (std::abs(cross(back, on)) < 0.2 || (body && (has_shape(*body) || !looks.bodies[*body].fixed))) continue;
      const Vec2 shift = (cross(back, lift_of(turn - 1)) * on - cross(on, lift_of(turn + 1)) * back) / cross(back, on);
      (body ? discs[*body].centre : shifted_turns_[{link.part, turn}]) =
          camera.to_screen(link.points[turn]) + on_screen(shift);
    }
  }
}

// The fixed end of a link that lies along a surface is lifted as its point is.
void Scene::lift_anchors() {
  for (const LinkState& link : snapshot.links) {
    if (link.points.size() != 2 || !link.course.empty() || link.shape == LinkShape::Plate) continue;
    const std::vector<std::optional<std::size_t>> bodies = bodies_on(link);
    for (std::size_t end = 0; end < 2; ++end) {
      const std::optional<std::size_t> body = bodies[end];
      if (!body || has_shape(*body) || bodies[1 - end]) continue;
      const QPointF lift = discs[*body].centre - camera.to_screen(link.points[end]);
      if (length_of(lift) > 0 &&
          std::abs(dot(direction(in_world(lift)), direction(link.points[1] - link.points[0]))) < 1e-6)
        shifted_turns_[{link.part, 1 - end}] = camera.to_screen(link.points[1 - end]) + lift;
    }
  }
}

bool Scene::has_shape(std::size_t body) const {
  return body < system.body_count() && system.nodes[body].turning && system.nodes[body].reach > 0;
}

QPolygonF Scene::outline_of(std::size_t body) const {
  QPolygonF outline;
  if (!has_shape(body)) return outline;
  for (const Vec2 corner : corners_of(system, body, snapshot.bodies[body])) outline << camera.to_screen(corner);
  return outline;
}

bool Scene::is_body_in_view(std::size_t body) const {
  return is_in_view(has_shape(body) ? Disc{discs[body].centre, system.nodes[body].reach * camera.scale()}
                                    : discs[body]);
}

bool Scene::is_culprit(PartRef part) const { return std::ranges::count(culprits, part) > 0; }

bool Scene::is_in_view(const Disc& disc) const {
  const double margin = disc.radius + 20;
  return is_finite(in_world(disc.centre)) &&
         camera.viewport().adjusted(-margin, -margin, margin, margin).contains(disc.centre);
}

bool Scene::shows(std::size_t body, ShowOption BodyLook::*option) const {
  const BodyLook& look = looks.bodies[body];
  if (look.*option != ShowOption::ByDefault) return look.*option == ShowOption::ByHand;
  if (look.pulley && look.fixed) return false;
  return is_selected(body) || (look.free && !look.pulley && looks.free_bodies <= most_bodies_with_arrows);
}

std::optional<QPointF> Scene::velocity_tip(std::size_t body) const {
  if (!shows(body, &BodyLook::velocity)) return std::nullopt;
  const QPointF arrow = scales.velocity * on_screen(snapshot.bodies[body].velocity);
  if (!is_in_view(discs[body]) || !(length_of(arrow) > 3)) return std::nullopt;
  return discs[body].centre + discs[body].radius * unit_of(arrow) + arrow;
}

std::vector<std::optional<std::size_t>> Scene::bodies_on(const LinkState& link) const {
  const auto ends = looks.link_ends.find(link.part);
  std::vector<std::optional<std::size_t>> bodies;
  if (ends != looks.link_ends.end()) bodies = ends->second;
  bodies.resize(link.points.size());
  return bodies;
}

QPolygonF Scene::route_of(const LinkState& link) const {
  const std::vector<std::optional<std::size_t>> bodies = bodies_on(link);
  QPolygonF route;
  for (const Vec2 point : link.course) route << camera.to_screen(point);
  if (!route.empty()) return route;
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const std::optional<std::size_t> body = bodies[index];
    route << (body && !has_shape(*body) && link.points[index] == snapshot.bodies[*body].position
                  ? discs[*body].centre
                  : camera.to_screen(link.points[index]));
    if (const auto shifted = shifted_turns_.find({link.part, index}); shifted != shifted_turns_.end())
      route.back() = shifted->second;
  }
  return route;
}

QPolygonF Scene::corners() const {
  QPolygonF points;
  if (!selection || !editable || selection->section == Section::Bodies) return points;
  const Part& part = world.part(*selection);
  if (selection->section == Section::Tracks && !part.has(track_key::points)) {
    for (const Vec2 handle : track_handles(world, selection->index)) points << camera.to_screen(handle);
    return std::cmp_greater(points.size(), most_corners) ? QPolygonF() : points;
  }
  const Points given = part.has(key::tip) ? Points{part.get(key::tip)} : part.get(track_key::points);
  if (given.empty() || given.size() > most_corners) return points;
  const ParameterValues parameters(world);
  for (const Point& point : given) points << camera.to_screen(parameters.evaluate(point, dimension::length));
  return points;
}

std::optional<ShapeHandles> Scene::shape_handles() const {
  if (!editable || !selection || selection->section != Section::Bodies || !has_shape(selection->index))
    return std::nullopt;
  const std::size_t body = selection->index;
  const Part& part = world.bodies[body];
  if (part.get(body_key::path) || !is_body_in_view(body)) return std::nullopt;
  const BodyState& state = snapshot.bodies[body];
  ShapeHandles handles{camera.to_screen(state.position),
                       std::min(system.nodes[body].reach * camera.scale(), 70.0) + 40};
  const auto on_orbit = [&](double angle) { return handles.centre + on_screen(turned({handles.orbit, 0}, angle)); };
  handles.turn = on_orbit(state.angle + 0.75 * std::numbers::pi);
  if (!part.has(body_key::points)) {
    const Vec2 half = part.has(body_key::size) ? system.parameters.evaluate(part, body_key::size) / 2
                                               : Vec2{system.parameters.evaluate(part, key::length) / 2, 0};
    const Vec2 corner =
        half != Vec2{} ? turned(half, state.angle) : turned({looks.bodies[body].radius, 0}, std::numbers::pi / 4);
    if (norm(corner) * camera.scale() > 18) handles.size = camera.to_screen(state.position + corner);
  }
  if (!looks.bodies[body].free || !part.get(body_key::turns)) return handles;
  handles.spin_sweep = std::clamp(state.spin * ShapeHandles::sweep_per_spin, -5.5, 5.5);
  handles.spin = on_orbit(std::numbers::pi / 4 + handles.spin_sweep);
  return handles;
}

std::optional<QRectF> Scene::zero_tab() const {
  if (!energy_zero) return std::nullopt;
  const QRectF tab(camera.viewport().right() - 58, camera.to_screen({0, *energy_zero}).y() - 10, 50, 20);
  return camera.viewport().contains(tab) ? std::optional(tab) : std::nullopt;
}

Vec2 Scene::place_of(const End& end) const {
  if (const auto* point = std::get_if<Point>(&end)) return system.parameters.evaluate(*point, dimension::length);
  const Anchor anchor = system.anchor_named(std::get<std::string>(end));
  const BodyState& state = snapshot.bodies.at(anchor.node);
  return state.position + turned(anchor.offset, state.angle);
}

}  // namespace fb
