#include "engine/collision/contact.h"

namespace fb {
namespace {

// A body sunk into a soft surface must still find the wall of a sharp inside corner, so both pieces reach past it.
double soft_overhang(const Track& track, const Contact& contact, Toward toward) {
  const std::optional<Neighbour> next = track.neighbour(contact.piece, toward, contact.reach);
  if (!next || next->joint != (track.front() > 0 ? Joint::TurnsLeft : Joint::TurnsRight)) return 0;
  const Piece& piece = track.piece(contact.piece);
  const Piece& other = track.piece(next->id);
  const double cosine = toward == Toward::Finish ? dot(piece.end_tangent, other.start_tangent)
                                                 : dot(other.end_tangent, piece.start_tangent);
  return cosine < 0.5 ? 0.1 * norm(piece.end - piece.start) : 0;
}

// The tangent turns at κ·slip, so gap″ = n·a − κ·slip².
void measure_track(const Track& track, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Piece& piece = track.piece(contact.piece);
  const Vec2 position = motion.position(contact.body);
  const Vec2 velocity = motion.velocity(contact.body);
  const Foot foot = piece.foot(position, contact.side * contact.reach);
  const double slip = dot(foot.tangent, velocity);
  rows.terms = {{contact.body, contact.side * left_of(foot.tangent), foot.tangent}};
  rows.gap = contact.side * foot.height - contact.reach;
  rows.normal_bias = -contact.side * foot.curvature * slip * slip;
  rows.tangent_bias = foot.curvature * slip * cross(foot.tangent, velocity);
  rows.room = {piece.past_start(position), piece.short_of_end(position)};
  rows.room_rate = {dot(piece.start_tangent, velocity), -dot(piece.end_tangent, velocity)};
  if (contact.is_soft()) {
    rows.room[0] += soft_overhang(track, contact, Toward::Start);
    rows.room[1] += soft_overhang(track, contact, Toward::Finish);
  }
}

void measure_wire_end(const Piece& piece, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Vec2 position = motion.position(contact.body);
  rows.terms = {{contact.body, contact.side > 0 ? piece.start_tangent : -piece.end_tangent}};
  rows.gap = contact.side > 0 ? piece.past_start(position) : piece.short_of_end(position);
}

// The line of centres turns at slip / distance, so gap″ = n·Δa + slip² / distance.
void measure_pair(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Vec2 apart = motion.position(contact.body) - motion.position(contact.other);
  const Vec2 relative = motion.velocity(contact.body) - motion.velocity(contact.other);
  const double distance = norm(apart);
  const Vec2 normal = distance > 0 ? apart / distance : Vec2{1, 0};
  const double turning = distance > 0 ? cross(normal, relative) / distance : 0;
  rows.terms = {{contact.body, normal, left_of(normal)}, {contact.other, -normal, -left_of(normal)}};
  rows.gap = distance - contact.reach;
  rows.normal_bias = turning * cross(normal, relative);
  rows.tangent_bias = -turning * dot(normal, relative);
  if (contact.reach != system.nodes[contact.body].radius) return;
  // The bare end of a solid link is touched only where the link's side is not.
  for (const std::size_t index : system.nodes[contact.other].solids) {
    const Solid& solid = system.solids[index];
    const std::size_t far = solid.from == contact.other ? solid.to : solid.from;
    const Vec2 link = motion.position(far) - motion.position(contact.other);
    const Vec2 along = direction(link);
    if (far == contact.body || along == Vec2{} || -dot(along, apart) >= rows.room[0]) continue;
    const double spin = cross(along, motion.velocity(far) - motion.velocity(contact.other)) / norm(link);
    rows.room[0] = -dot(along, apart);
    rows.room_rate[0] = -dot(along, relative) - spin * cross(along, apart);
  }
}

// The body is a fraction s along a link of length ℓ that spins at ω, and its ends share the reaction as 1 − s and s.
// With ṡ = (slip + ω·height) / ℓ:  height″ = n·Δa − ω·slip − ṡ·ω·ℓ  and  slip′ = t·Δa + ω·height′ − ṡ·ℓ′.
void measure_segment(const Solid& solid, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Vec2 link = motion.position(solid.to) - motion.position(solid.from);
  const Vec2 link_rate = motion.velocity(solid.to) - motion.velocity(solid.from);
  const Vec2 offset = motion.position(contact.body) - motion.position(solid.from);
  const double length = std::max(norm(link), std::numeric_limits<double>::min());
  const Vec2 tangent = link / length;
  const Vec2 normal = contact.side * left_of(tangent);
  const double fraction = dot(tangent, offset) / length;
  const double height = cross(tangent, offset);
  const double spin = cross(tangent, link_rate) / length;
  const double stretching = dot(tangent, link_rate);
  const Vec2 relative = motion.velocity(contact.body) - motion.velocity(solid.from) - fraction * link_rate;
  const double travel = dot(tangent, relative) + spin * height;
  rows.terms = {{contact.body, normal, tangent},
                {solid.from, (fraction - 1) * normal, (fraction - 1) * tangent},
                {solid.to, -fraction * normal, -fraction * tangent}};
  rows.gap = contact.side * height - contact.reach;
  rows.normal_bias = -contact.side * spin * (dot(tangent, relative) + travel);
  rows.tangent_bias = spin * cross(tangent, relative) - travel * stretching / length;
  rows.room = {fraction * length, (1 - fraction) * length};
  rows.room_rate = {travel + fraction * stretching, (1 - fraction) * stretching - travel};
}

}  // namespace

void measure(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  rows.normal_bias = rows.tangent_bias = rows.parting = rows.slip = 0;
  rows.room = {infinity, infinity};
  rows.room_rate = {};
  switch (contact.shape) {
    case ContactShape::Constraint:
      rows.terms.clear();
      system.constraints[contact.other].law->measure(static_cast<std::size_t>(contact.piece.index), motion, rows);
      break;
    case ContactShape::Track: measure_track(system.surfaces[contact.other].track, contact, motion, rows); break;
    case ContactShape::WireEnd:
      measure_wire_end(system.surfaces[contact.other].track.piece(contact.piece), contact, motion, rows);
      break;
    case ContactShape::Pair: measure_pair(system, contact, motion, rows); break;
    case ContactShape::Segment: measure_segment(system.solids[contact.other], contact, motion, rows); break;
  }
  for (const Term& term : rows.terms) {
    rows.parting += dot(term.normal, motion.velocity(term.node));
    rows.slip += dot(term.tangent, motion.velocity(term.node));
  }
}

double soft_pressure(const Contact& contact, const ContactRows& rows) {
  return -contact.material.stiffness * rows.gap - contact.material.damping * std::max(rows.parting, 0.0);
}

ContactTolerance::ContactTolerance(const Scales& scales, const Motion& motion, const ContactRows& rows) {
  const double length = scales.length_at(motion.position(rows.terms.front().node));
  double speed = 0;
  for (const Term& term : rows.terms) speed = std::max(speed, scales.top_speed[term.node]);
  gap_noise = 1e-13 * length;
  touching = 1e-11 * length;
  speed_noise = 1e-12 * std::max(speed, scales.fall_speed());
  // A hop too low to tell from rounding error is no bounce either.
  resting = std::max(1e-6 * speed, 3 * std::sqrt(scales.acceleration * gap_noise));
}

std::vector<Contact> constraint_contacts(const System& system) {
  std::vector<Contact> contacts;
  for (std::size_t index = 0; index < system.constraints.size(); ++index) {
    int row = 0;
    for (const RowLaw& law : system.constraints[index].rows) {
      Contact contact{.other = index,
                      .piece = {0, row++},
                      .material = {.restitution = law.restitution},
                      .two_sided = law.sides == Sides::Both,
                      .closed = law.sides == Sides::Both};
      ContactRows rows;
      measure(system, contact, system.start, rows);
      contact.body = rows.terms.front().node;
      contacts.push_back(contact);
    }
  }
  return contacts;
}

Contact track_contact(const System& system, std::size_t body, std::size_t track, PieceId piece) {
  const Surface& surface = system.surfaces[track];
  Contact contact{ContactShape::Track,
                  body,
                  track,
                  piece,
                  surface.track.front(),
                  surface.is_wire ? 0 : system.nodes[body].radius,
                  surface.material,
                  surface.is_wire,
                  surface.is_wire};
  contact.material.friction = system.nodes[body].friction.value_or(surface.material.friction);
  return contact;
}

PartRef touched_part(const System& system, const Contact& contact) {
  switch (contact.shape) {
    case ContactShape::Constraint: return system.constraints[contact.other].part;
    case ContactShape::Track:
    case ContactShape::WireEnd: return {Section::Tracks, contact.other};
    case ContactShape::Segment: return system.solids[contact.other].part;
    case ContactShape::Pair: break;
  }
  if (system.body_contact && contact.other < system.body_count()) return body_ref(contact.other);
  return system.solids[system.nodes[contact.other].solids.front()].part;
}

}  // namespace fb
