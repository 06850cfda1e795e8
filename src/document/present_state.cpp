#include "document/present_state.h"

#include <algorithm>
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

void pin_length(World& world, const LinkState& link) {
  Part& part = world.part(link.part);
  if (part.kind().field(key::length.name) != nullptr && !part.has(key::length)) part.set(key::length, link.rest_length);
  if (link.shape == LinkShape::Twist && !part.has(body_key::angle)) part.set(body_key::angle, link.rest_length);
}

void pin_to_carrier(const World& world, const Snapshot& start, Part& track) {
  const std::optional<PartRef> carrier = world.find(track.get(track_key::carrier));
  if (!carrier) return;
  const BodyState& state = start.bodies.at(carrier->index);
  if (!track.has(track_key::carrier_position)) track.set(track_key::carrier_position, to_point(state.position));
  if (!track.has(track_key::carrier_angle)) track.set(track_key::carrier_angle, state.angle);
}

}  // namespace

void adopt_as_start(World& world, const Snapshot& start, const Snapshot& present) {
  world.settings.set(settings_key::time, present.time);
  world.settings.reset(settings_key::start.name);
  for (Part& track : world.tracks) pin_to_carrier(world, start, track);
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    Part& body = world.bodies[index];
    const BodyState& state = present.bodies.at(index);
    if (state.angle != start.bodies.at(index).angle || state.spin != start.bodies.at(index).spin)
      body.set(body_key::angle, state.angle).set(body_key::omega, state.spin);
    const bool follows_positions =
        body.get(body_key::path) && (body.has(body_key::path_x) || body.has(body_key::path_y));
    // What a fixed body was placed by may have moved.
    if (follows_positions ||
        (body.get(body_key::fixed) && !body.has(placing_key::level) && !body.has(placing_key::from)))
      continue;
    body.set(body_key::position, to_point(present.bodies.at(index).position));
    if (body.get(body_key::fixed)) continue;
    body.set(body_key::velocity, to_point(present.bodies.at(index).velocity));
  }
  for (const LinkState& link : present.links) pin_length(world, link);
}

bool can_start_from(const World& world, const Snapshot& start, const Snapshot& present, std::span<const Event> events) {
  const auto has_left_a_trace = [&](const Event& event) {
    if (event.kind != EventKind::Action || event.time > present.time || event.subject.index >= world.actions.size())
      return false;
    const Part& action = world.part(event.subject);
    return action.has(action_key::cut) || action.has(action_key::join) || action.has(action_key::set) ||
           action.has(key::name);
  };
  const bool counts =
      std::ranges::any_of(world.actions, [](const Part& action) { return action.has(halt_key::count); });
  return !counts && std::ranges::none_of(events, has_left_a_trace) &&
         std::ranges::equal(start.bodies, present.bodies, {}, &BodyState::mass, &BodyState::mass);
}

void adopt_velocities(World& world, const Snapshot& start) {
  const ParameterValues parameters(world);
  for (std::size_t body = 0; body < world.bodies.size(); ++body) {
    if (world.bodies[body].has_members_of(body_key::velocity.name)) continue;
    const Vec2 given = parameters.evaluate(world.bodies[body], body_key::velocity);
    const Vec2 allowed = start.bodies.at(body).velocity;
    if (moves_freely(world.bodies[body]) && norm(allowed - given) > 1e-10 * norm(given))
      set_velocity(world, body, allowed);
  }
}

void share_prescribed_velocity(World& world, const Snapshot& start, const Ends& ends) {
  std::vector<std::size_t> followers;
  std::optional<Vec2> velocity;
  for (const End& end : ends) {
    const auto* name = std::get_if<std::string>(&end);
    const std::optional<PartRef> body = name != nullptr ? world.find(*name) : std::nullopt;
    if (!body || body->section != Section::Bodies) continue;
    if (world.part(*body).get(body_key::path)) velocity = start.bodies.at(body->index).velocity;
    if (moves_freely(world.part(*body))) followers.push_back(body->index);
  }
  if (!velocity) return;
  for (const std::size_t body : followers) set_velocity(world, body, *velocity);
}

void pin_spring_lengths(World& world, const Snapshot& start, std::size_t body) {
  for (const LinkState& link : start.links) {
    if (link.shape == LinkShape::Coil && is_tied_to(world.part(link.part), world.bodies.at(body).name())) {
      pin_length(world, link);
    }
  }
}

}  // namespace fb
