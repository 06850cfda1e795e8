#include "app/forms/world_effects.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>

#include "app/view/world_view.h"
#include "compile/compile.h"
#include "document/document.h"
#include "document/pin_edits.h"
#include "document/round_numbers.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "formula/expression.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// Moving off one surface can move a body into another, as in a corner, so it goes round until none is in the way.
/// `radius` is round each of `arms`.
Vec2 lifted_clear(const Document& document, const Part& body, Vec2 position, double radius,
                  const std::vector<Vec2>& arms = {{}}) {
  constexpr int most_rounds = 64;
  const double reach = radius + norm(std::ranges::max(arms, {}, [](Vec2 arm) { return norm(arm); }));
  const std::vector<Part>& tracks = document.world().tracks;
  for (int round = 0; round < most_rounds; ++round) {
    const Vec2 before = position;
    for (std::size_t track = 0; track < tracks.size(); ++track) {
      if (is_wire(tracks[track]) || !acts_on(tracks[track], body)) continue;
      const auto foot = nearest_on_track(*document.system(), track, position, reach);
      if (!foot) continue;
      const double height = dot(position - foot->position, foot->normal);
      const auto rise_of = [&](Vec2 arm) { return dot(arm, foot->normal); };
      const double depth = radius - rise_of(std::ranges::min(arms, {}, rise_of)) - height;
      if (height > -1e-6 * reach && depth > 0) position += depth * foot->normal;
    }
    if (norm(position - before) <= 1e-13 * reach) break;
  }
  return position;
}

void lift_shape(World& world, const Document& document, std::size_t body) {
  if (world.tracks.empty() || world.bodies[body].has(placing_key::on) || !world.bodies[body].has(body_key::shape) ||
      !moves_freely(world.bodies[body]))
    return;
  const std::shared_ptr<const System> system = compile(world);
  const Particle& shape = system->nodes[body];
  std::vector<Vec2> arms;
  for (std::size_t probe = 0; probe < shape.probes.size(); ++probe)
    arms.push_back(system->probe_of(body, probe).arm(system->start));
  const Vec2 position = system->start.position(body);
  const Vec2 lifted = lifted_clear(document, world.bodies[body], position, shape.radius, arms);
  if (norm(lifted - position) <= 1e-9 * shape.reach) return;
  move_body(world, body, lifted);
  carry_pins(world, document.start(), body);
}

bool mentions_velocity(const Part& force) {
  return std::ranges::any_of(force.kind().fields, [&force](const Field& field) {
    const auto* formula = field.type == FieldType::Formula ? std::get_if<std::string>(force.given(field.key)) : nullptr;
    if (formula == nullptr) return false;
    if (field.key == "tangential" || field.key == "centripetal") return true;
    return std::ranges::any_of(names_in(parse_formula(*formula)), [](const Expression& node) {
      const std::string last = node->name.substr(node->name.rfind('.') + 1);
      return last == "v" || last == "vx" || last == "vy" || last == "vr";
    });
  });
}

bool depends_on_velocity(const Part& force) {
  const Value* damping = force.given("damping");
  return force.kind().key == "drag" || (damping != nullptr && *damping != Value(Scalar(0.0))) ||
         mentions_velocity(force);
}

}  // namespace

void give_points_their_drawn_size(World& world, const Document& document, const WorldView& view) {
  const ParameterValues parameters(world);
  const std::vector<Disc> discs = view.current_scene().discs;
  const std::vector<BodyState>& start = document.start().bodies;
  const auto radius_of = [&](std::size_t body) {
    return parameters.evaluate(document.world().bodies[body], body_key::radius);
  };
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    if (radius_of(index) > 0 || world.bodies[index].has(body_key::shape) || world.bodies[index].get(body_key::pulley))
      continue;
    double radius = discs.at(index).radius / view.camera().scale();
    for (std::size_t other = 0; other < start.size(); ++other) {
      const double distance = norm(start[other].position - start[index].position);
      if (other != index && distance < radius_of(other) + 2 * radius)
        radius = std::min(radius, radius_of(other) > 0 ? distance - radius_of(other) : distance / 2);
    }
    if (radius <= 0) continue;
    // Two digits, rounded down.
    const double step = std::pow(10.0, std::floor(std::log10(radius)) - 1);
    radius = snap_to(std::floor(radius / step) * step, step);
    world.bodies[index].set(body_key::radius, radius);
    const Vec2 lifted = lifted_clear(document, world.bodies[index], start[index].position, radius);
    if (lifted != start[index].position && !world.bodies[index].has(placing_key::on)) move_body(world, index, lifted);
  }
}

void follow_body_edit(World& world, const Document& document, std::size_t body, const Field& field) {
  using namespace body_key;
  const auto is_any_of = [&](const auto&... keys) { return ((field.key == keys.name) || ...); };
  if (is_any_of(position)) carry_pins(world, document.start(), body);
  if (is_any_of(angle, omega, marks)) close_pins(world, document.start(), body);
  if (is_any_of(shape, radius, size, key::length, points)) lift_shape(world, document, body);
}

void share_restitution(World& world) {
  const Scalar restitution = world.settings.get(settings_key::collision_restitution);
  for (Part& track : world.tracks) {
    if (!is_wire(track) && track.get(key::restitution) != restitution) track.set(key::restitution, restitution);
  }
}

QString integrator_warning(const World& world) {
  if (world.settings.get(settings_key::integrator) != "verlet") return {};
  if (!world.constraints.empty() || !world.tracks.empty()) {
    return QCoreApplication::translate(
        "Settings", "With rods, cables or tracks, verlet no longer keeps the energy from drifting. auto does better.");
  }
  if (std::ranges::none_of(world.forces, depends_on_velocity)) return {};
  return QCoreApplication::translate(
      "Settings", "verlet is made for forces that do not depend on velocity, and some here do. auto does better.");
}

}  // namespace fb
