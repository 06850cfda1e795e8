#include "app/input/spots.h"

#include <QCoreApplication>
#include <algorithm>

#include "app/input/snapping.h"
#include "document/round_numbers.h"
#include "elements/catalog.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "formula/text.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr double spot_pull = 18;  // pixels

bool can_turn(const Scene& scene, std::size_t body) {
  return scene.has_shape(body) && scene.world.bodies[body].get(body_key::turns);
}

Vec2 without_dust(Vec2 offset) {
  const double grain = round_down(1e-13 * (norm(offset) + 1e-200));
  return {snap_to(offset.x, grain), snap_to(offset.y, grain)};
}

}  // namespace

FigureSpot spot_at(const Scene& scene, std::size_t body, Vec2 position) {
  const BodyState& state = scene.snapshot.bodies[body];
  const Vec2 offset = turned(position - state.position, -state.angle);
  return {body, position, norm(offset) * scene.camera.scale() < 1e-9 ? Vec2{} : without_dust(offset)};
}

FigureSpot spot_on(const Scene& scene, std::size_t body, QPointF pixel) {
  const BodyState& state = scene.snapshot.bodies[body];
  if (!can_turn(scene, body)) return {body, state.position, {}};
  const Particle& shape = scene.system.nodes[body];
  const Vec2 touched = turned(scene.camera.to_world(pixel) - state.position, -state.angle);
  std::vector<Vec2> features = scene.looks.bodies[body].marks;
  features.emplace_back();
  for (const Vec2 corner : corners_of(scene.system, body, {})) features.push_back(without_dust(corner));
  if (!shape.outline)
    features.push_back(shape.radius * direction({snap_to(direction(touched).x, 1), snap_to(direction(touched).y, 1)}));
  Vec2 offset = std::ranges::min(features, {}, [&](Vec2 feature) { return norm(feature - touched); });
  if (norm(offset - touched) * scene.camera.scale() > spot_pull) {
    const double step = snap_step(scene.camera);
    offset = {snap_to(touched.x, step), scene.world.bodies[body].has(key::length) ? 0 : snap_to(touched.y, step)};
  }
  return {body, state.position + turned(offset, state.angle), offset};
}

FigureSpot spot_near(const Scene& scene, QPointF pixel) {
  if (const std::optional<std::size_t> body = body_at(scene, pixel)) return spot_on(scene, *body, pixel);
  const std::optional<TrackSpot> on_track = track_spot_near(scene, pixel);
  return {std::nullopt, on_track ? on_track->position : snapped_point(scene, pixel), {}};
}

End end_at(World& world, const FigureSpot& spot) {
  if (!spot.body) return to_point(spot.position);
  Part& body = world.bodies.at(*spot.body);
  if (spot.offset == Vec2{}) return body.name();
  Marks marks = body.get(body_key::marks);
  const ParameterValues values(world);
  for (const Mark& mark : marks) {
    if (norm(values.evaluate(mark.offset, dimension::length) - spot.offset) <= 1e-12 * norm(spot.offset))
      return body.name() + "." + mark.name;
  }
  std::string name = "p1";
  for (int number = 2; world.find(name) || std::ranges::count(marks, name, &Mark::name) > 0; ++number)
    name = "p" + std::to_string(number);
  marks.push_back({name, to_point(spot.offset)});
  body.set(body_key::marks, marks);
  return body.name() + "." + name;
}

PartRef add_joint(World& world, const Scene& scene, Tool tool, QPointF pixel) {
  std::vector<std::size_t> bodies = bodies_at(scene, pixel);
  // A point has no place but its centre, so it says where the joint is.
  std::ranges::stable_sort(bodies, {}, [&](std::size_t body) { return scene.system.nodes[body].reach; });
  if (bodies.empty() || (tool == Tool::Motor && !can_turn(scene, bodies.front())))
    throw InputError((tool == Tool::Motor
                          ? QCoreApplication::translate("Drag", "Tap a shape that turns, where its axle should be.")
                          : QCoreApplication::translate("Drag", "Tap a body, or where two overlap."))
                         .toStdString());
  const FigureSpot spot = spot_on(scene, bodies.front(), pixel);
  Ends ends{end_at(world, spot), to_point(spot.position)};
  if (bodies.size() > 1) {
    const FigureSpot other = spot_at(scene, bodies[1], spot.position);
    ends.back() = end_at(world, scene.has_shape(bodies[1]) ? other : FigureSpot{bodies[1]});
  }
  const auto is_this_pin = [&](const Part& link) {
    return link.kind().key == "pin" && ends_of(link).front() == ends.front();
  };
  PartRef added;
  if (tool != Tool::Motor || std::ranges::none_of(world.constraints, is_this_pin))
    added = add_part(
        world, Part(*find_kind(Section::Constraints, tool == Tool::Weld ? "weld" : "pin")).set(key::between, ends));
  if (tool != Tool::Motor) return added;
  const auto angle_of = [&](std::size_t index) {
    return index < bodies.size() ? scene.snapshot.bodies[bodies[index]].angle : 0;
  };
  const double start = angle_of(0) - angle_of(1) - scene.snapshot.time;
  Part motor(*find_kind(Section::Constraints, "motor"));
  motor.set(key::body, world.bodies[bodies.front()].name())
      .set(Key<std::string>{"angle"}, start == 0 ? "t" : exact_text(start) + " + t");
  if (bodies.size() > 1) motor.set(key::base, world.bodies[bodies[1]].name());
  return add_part(world, motor);
}

}  // namespace fb
