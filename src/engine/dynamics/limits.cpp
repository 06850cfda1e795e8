#include "engine/dynamics/limits.h"

namespace fb {
namespace {

// A bead stays in a corner while the wire pushes it toward the other piece, and so the rest pushes it away from there.
double hold_in_corner(std::span<const Contact> contacts, const Island& island, const Contact& stop) {
  const Track& track = island.system().surfaces[stop.other].track;
  const std::optional<Neighbour> next = track.neighbour(stop.piece, stop.side > 0 ? Toward::Start : Toward::Finish, 0);
  if (!next) return infinity;
  Vec2 reaction;
  for (const ContactPoint& point : island.points) {
    const Contact& contact = contacts[point.index];
    const bool is_this_wire = contact.kind == ContactKind::Track || contact.kind == ContactKind::WireEnd;
    if (!is_this_wire || contact.body != stop.body || contact.other != stop.other) continue;
    reaction += point.force.normal * point.rows.terms[0].normal + point.force.friction * point.rows.terms[0].tangent;
  }
  const Piece& other = track.piece(next->id);
  // The stop's own normal is along its piece, so it tells how the wire has turned.
  for (const ContactPoint& point : island.points) {
    if (&contacts[point.index] != &stop || !island.system().surfaces[stop.other].frame) continue;
    const Vec2 drawn = stop.side > 0 ? track.piece(stop.piece).start_tangent : -track.piece(stop.piece).end_tangent;
    const Vec2 now = point.rows.terms[0].normal;
    reaction = dot(reaction, now) * drawn + cross(now, reaction) * left_of(drawn);
  }
  return dot(reaction, stop.side > 0 ? -other.end_tangent : other.start_tangent);
}

Margin friction_margin(const Island& island, const ContactPoint& point, ContactForce force, double force_noise,
                       const ContactTolerance& tolerance) {
  switch (point.mode.friction) {
    case FrictionMode::Smooth: return {};
    case FrictionMode::Sliding: return {point.mode.slip_sign * point.rows.slip, tolerance.speed_noise};
    case FrictionMode::AtLimit: return {2 * tolerance.resting - std::abs(point.rows.slip), 0};
    case FrictionMode::Stuck: break;
  }
  if (island.is_dragged(point, tolerance::dragged_loose)) return {-island.force_scale(point), force_noise};
  const double pressure = point.law.two_sided ? std::abs(force.normal) : force.normal;
  return {point.friction_coefficient() * pressure - std::abs(force.friction), force_noise};
}

}  // namespace

// Redundant contacts can come to contradict each other with no event to mark it, so it is their strain that is watched.
std::array<Margin, closed_limits.size()> margins_of(std::span<const Contact> contacts, const Island& island,
                                                    const ContactPoint& point, const ContactTolerance& tolerance) {
  const Contact& contact = contacts[point.index];
  const double force_noise = (tolerance::force_noise + tolerance.direction_noise) * island.force_scale(point);
  const ContactForce force = island.strained_force(point);
  Margin pressure;
  if (point.law.is_soft()) {
    pressure = {soft_pressure(point.law, point.rows), point.law.stiffness * tolerance.gap_noise};
  } else if (!point.law.two_sided || point.mode.is_saturated()) {
    pressure = {point.mode.press_sign * force.normal, force_noise};
  }
  return {pressure,
          contact.kind == ContactKind::WireEnd ? Margin{hold_in_corner(contacts, island, contact), force_noise}
                                               : friction_margin(island, point, force, force_noise, tolerance),
          Margin{point.rows.room[0], tolerance.gap_noise}, Margin{point.rows.room[1], tolerance.gap_noise}};
}

void add_all_margins(std::span<const Contact> contacts, std::span<const Island> islands, const Scales& scales,
                     const Motion& motion, Buffer<Margin>& margins) {
  std::size_t next = margins.size();
  std::size_t points = 0;
  for (const Island& island : islands) points += island.points.size();
  margins.resize(next + closed_limits.size() * points);
  for (const Island& island : islands) {
    for (const ContactPoint& point : island.points) {
      for (const Margin& margin : margins_of(contacts, island, point, {scales, motion, point.rows}))
        margins[next++] = margin;
    }
  }
}

std::optional<double> margin_of_motion(Limit limit, const Contact& contact, const ContactRows& rows) {
  if (limit == Limit::Start || limit == Limit::Finish) return rows.room.at(limit == Limit::Start ? 0 : 1);
  if (limit == Limit::Pressure && contact.law.is_soft()) return soft_pressure(contact.law, rows);
  if (limit == Limit::Friction && contact.kind != ContactKind::WireEnd &&
      contact.mode.friction == FrictionMode::Sliding)
    return contact.mode.slip_sign * rows.slip;
  return std::nullopt;
}

Trigger trigger_at(Limit limit, std::span<const Contact> contacts, const Island& island, const ContactPoint& point) {
  const ContactForce force = island.strained_force(point);
  Contact beyond = contacts[point.index];
  ContactMode& mode = beyond.mode;
  if (limit == Limit::Pressure && beyond.law.two_sided) {
    mode.press_sign = -mode.press_sign;
  } else if (limit == Limit::Pressure) {
    mode.closed = false;
  } else if (limit == Limit::Friction && mode.friction == FrictionMode::Stuck) {
    mode.friction = FrictionMode::AtLimit;
    mode.slip_sign = force.friction > 0 ? -1 : 1;
    mode.press_sign = beyond.law.two_sided && force.normal < 0 ? -1 : 1;
  } else if (limit == Limit::Friction && mode.friction == FrictionMode::Sliding) {
    mode.friction = FrictionMode::Stuck;
  }
  return {limit, beyond};
}

}  // namespace fb
