#include "engine/dynamics/limits.h"

#include <algorithm>

namespace fb {
namespace {

// A bead stays in a corner while the wire pushes it toward the other piece, and so the rest pushes it away from there.
double hold_in_corner(const System& system, const Island& island, const Contact& stop) {
  const Track& track = system.surfaces[stop.other].track;
  const std::optional<Neighbour> next = track.neighbour(stop.piece, stop.side > 0 ? Toward::Start : Toward::Finish, 0);
  if (!next) return infinity;
  Vec2 reaction;
  for (const ContactPoint& point : island.points) {
    const Contact& contact = point.contact;
    const bool is_this_wire = contact.shape == ContactShape::Track || contact.shape == ContactShape::WireEnd;
    if (!is_this_wire || contact.body != stop.body || contact.other != stop.other) continue;
    reaction += point.normal_force * point.rows.terms[0].normal + point.friction_force * point.rows.terms[0].tangent;
  }
  const Piece& other = track.piece(next->id);
  return dot(reaction, stop.side > 0 ? -other.end_tangent : other.start_tangent);
}

// A prescribed body can come to contradict a redundant contact with no event to mark it. The strain then ends the mode.
ContactForce watched_force(const Island& island, const ContactPoint& point) {
  return island.is_driven() ? island.strained_force(point) : ContactForce{point.normal_force, point.friction_force};
}

}  // namespace

const Trigger* trigger_of(std::span<const Trigger> triggers, const Contact& contact) {
  const auto found = std::ranges::find(triggers, contact.identity(),
                                       [](const Trigger& trigger) { return trigger.contact.identity(); });
  return found == triggers.end() ? nullptr : &*found;
}

Margin margin_to(Limit limit, const System& system, const Island& island, const ContactPoint& point,
                 const ContactTolerance& tolerance) {
  const Contact& contact = point.contact;
  const double force_noise = 1e-11 * island.force_scale();
  const ContactForce force = watched_force(island, point);
  switch (limit) {
    case Limit::Pressure:
      if (contact.is_soft())
        return {soft_pressure(contact, point.rows), contact.material.stiffness * tolerance.gap_noise};
      if (contact.two_sided && !contact.is_saturated()) return {};
      return {contact.press_sign * force.normal, force_noise};
    case Limit::Friction:
      if (contact.shape == ContactShape::WireEnd) return {hold_in_corner(system, island, contact), force_noise};
      if (contact.friction == FrictionMode::Sliding)
        return {contact.slip_sign * point.rows.slip, tolerance.speed_noise};
      if (contact.friction == FrictionMode::AtLimit) return {2 * tolerance.resting - std::abs(point.rows.slip), 0};
      if (contact.friction == FrictionMode::Smooth) return {};
      if (island.is_dragged(point, 1e-5)) return {-island.force_scale(), force_noise};
      return {point.friction_coefficient() * (contact.two_sided ? std::abs(force.normal) : force.normal) -
                  std::abs(force.friction),
              force_noise};
    case Limit::Start: return {point.rows.room[0], tolerance.gap_noise};
    case Limit::Finish: return {point.rows.room[1], tolerance.gap_noise};
    case Limit::Gap: break;
  }
  return {};
}

Trigger trigger_at(Limit limit, const Island& island, const ContactPoint& point) {
  const ContactForce force = watched_force(island, point);
  Contact beyond = point.contact;
  if (limit == Limit::Pressure && beyond.two_sided) {
    beyond.press_sign = -beyond.press_sign;
  } else if (limit == Limit::Pressure) {
    beyond.closed = false;
  } else if (limit == Limit::Friction && beyond.friction == FrictionMode::Stuck) {
    beyond.friction = FrictionMode::AtLimit;
    beyond.slip_sign = force.friction > 0 ? -1 : 1;
    beyond.press_sign = beyond.two_sided && force.normal < 0 ? -1 : 1;
  } else if (limit == Limit::Friction && beyond.friction == FrictionMode::Sliding) {
    beyond.friction = FrictionMode::Stuck;
  }
  return {limit, beyond};
}

}  // namespace fb
