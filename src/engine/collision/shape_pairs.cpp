#include "engine/collision/shape_pairs.h"

#include "engine/collision/bumps.h"
#include "engine/collision/turning_rows.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

void measure_constraint(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  system.constraints[contact.other].law->measure(static_cast<std::size_t>(contact.piece.index), motion, rows);
}

// A body sunk into a soft surface must still find the wall of a sharp inside corner, so both pieces reach past it.
double soft_overhang(const Track& track, const Contact& contact, Toward toward) {
  const std::optional<Neighbour> next = track.neighbour(contact.piece, toward, contact.reach);
  if (!next || !track.is_concave(next->joint)) return 0;
  const Piece& piece = track.piece(contact.piece);
  const Piece& other = track.piece(next->id);
  const double cosine = toward == Toward::Finish ? dot(piece.end_tangent, other.start_tangent)
                                                 : dot(other.end_tangent, piece.start_tangent);
  return cosine < 0.5 ? tolerance::soft_overhang * norm(piece.end - piece.start) : 0;
}

// A bead is threaded through its centre.
BOOST_FORCEINLINE Ball ball_of(const System& system, const Contact& contact, const Motion& motion) {
  const Particle& body = system.nodes[contact.body];
  const bool is_bead = body.turning && (contact.law.two_sided || contact.kind == ContactKind::WireEnd);
  const Vec2 offset = body.turning && !is_bead ? body.probes[contact.probe].offset : Vec2{};
  return ball_at(contact.body, offset, body.turning, is_bead ? 0 : body.radius, motion);
}

void measure_track(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Surface& surface = surface_of(system, contact);
  const Piece& piece = surface.track.piece(contact.piece);
  Ball ball = ball_of(system, contact, motion);
  if (contact.law.two_sided) ball.radius = 0;
  measure_in_frame(surface.frame, ball, motion, rows,
                   [&](const Ball& seen) { measure_on_piece(piece, contact.side, contact.reach, seen, rows); });
  add_spin(ball, 0, rows);
  if (system.nodes[contact.body].outline) rows.size = system.nodes[contact.body].reach;
  if (contact.law.is_soft()) {
    rows.room[0] += soft_overhang(surface.track, contact, Toward::Start);
    rows.room[1] += soft_overhang(surface.track, contact, Toward::Finish);
  }
}

void measure_wire_end(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Surface& wire = system.surfaces[contact.other];
  const Piece& piece = wire.track.piece(contact.piece);
  rows.magnitude = piece.magnitude();
  measure_in_frame(wire.frame, ball_at({contact.body}, 0, motion), motion, rows, [&](const Ball& bead) {
    rows.add_term(contact.body, contact.side > 0 ? piece.start_tangent : -piece.end_tangent);
    rows.gap = contact.side > 0 ? piece.past_start(bead.position) : piece.short_of_end(bead.position);
  });
}

// A ball that is not the body's against a face that is. The body's term is put first.
void measure_against_face(const System& system, const Contact& contact, const Ball& ball, const Motion& motion,
                          ContactRows& rows) {
  const Surface& outline = outline_of(system, contact.body);
  const Piece& face = outline.track.piece({0, static_cast<int>(contact.probe)});
  measure_in_frame(outline.frame, ball, motion, rows,
                   [&](const Ball& seen) { measure_on_piece(face, 1, ball.radius + contact.reach, seen, rows); });
  add_spin(ball, 0, rows);
  std::swap(rows.terms[0], rows.terms[1]);
  rows.size = system.nodes[contact.body].reach;
}

void measure_tip(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  measure_against_face(system, contact, ball_at(touched_point(system, contact), 0, motion), motion, rows);
}

// Where a face lies on a bump, the bump is as good as its circle of curvature.
void measure_edge(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Surface& surface = system.surfaces[contact.other];
  const Anchor body = system.centre_of(contact.body);
  const Piece& face = outline_of(system, contact.body).track.piece({0, static_cast<int>(contact.probe)});
  const Piece& piece = surface.track.piece(contact.piece);
  const double turn = body.angle(motion) - (surface.frame ? surface.frame->turn(motion) : 0);
  const Bump bump = bump_facing(piece, contact.side, -left_of(turned(face.start_tangent, turn)));
  const Ball ball = surface.frame ? ball_at(surface.frame->anchor_at(bump.centre), bump.radius, motion)
                                  : Ball{contact.body, bump.centre, {}, bump.radius};
  measure_against_face(system, contact, ball, motion, rows);
  if (!surface.frame) rows.terms.erase(rows.terms.begin() + 1);
  rows.magnitude = std::max(piece.magnitude(), bump.radius);
  const double rolling = -contact.side * bump.room_in_a_radian * (body.spin(motion) - ball.spin);
  // A face runs against the piece that has it on its left. Each room is that of one way of rolling.
  for (const std::size_t end : {0U, 1U}) {
    const std::size_t of_bump = contact.side > 0 ? 1 - end : end;
    if (bump.room.at(of_bump) >= rows.room.at(end)) continue;
    rows.room.at(end) = bump.room.at(of_bump);
    rows.room_rate.at(end) = of_bump == 0 ? rolling : -rolling;
  }
}

void measure_bond(const System& /*system*/, const Contact& contact, const Motion& motion, ContactRows& rows) {
  contact.bond->measure(static_cast<std::size_t>(contact.piece.index), motion, rows);
}

// The line of centres turns at slip / distance, so gap″ = n·Δa + slip² / distance.
void measure_pair(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Ball first = ball_of(system, contact, motion);
  const Particle& other = system.nodes[contact.other];
  const Vec2 offset = contact.piece.index == 0 ? other.probes.front().offset : touched_point(system, contact).offset;
  const Ball second = ball_at(contact.other, offset, other.turning, contact.reach - first.radius, motion);
  const Vec2 apart = first.position - second.position;
  const Vec2 relative = first.velocity - second.velocity;
  const double distance = norm(apart);
  const Vec2 normal = distance > 0 ? apart / distance : Vec2{1, 0};
  const double turning = distance > 0 ? cross(normal, relative) / distance : 0;
  rows.add_term(contact.body, normal, left_of(normal));
  rows.add_term(contact.other, -normal, -left_of(normal));
  rows.gap = distance - contact.reach;
  const double radius = system.nodes[contact.body].radius;
  rows.size = contact.reach > radius ? std::min(radius, contact.reach - radius) : radius;
  rows.normal_bias = turning * cross(normal, relative);
  rows.tangent_bias = -turning * dot(normal, relative);
  add_spin(first, 0, normal, left_of(normal), rows);
  add_spin(second, 1, -normal, -left_of(normal), rows);
  if (contact.reach != radius) return;
  // The bare end of a solid link is touched only where the link's side is not.
  for (const std::size_t index : system.nodes[contact.other].solids) {
    const Solid& solid = system.solids[index];
    if (!solid.ends_at({contact.other, offset})) continue;
    const Anchor& far_end = solid.from.is_at({contact.other, offset}) ? solid.to : solid.from;
    const Vec2 link = far_end.position(motion) - second.position;
    const Vec2 along = direction(link);
    if (far_end.node == contact.body || along == Vec2{} || -dot(along, apart) >= rows.room[0]) continue;
    const double spin = cross(along, far_end.velocity(motion) - second.velocity) / norm(link);
    rows.room[0] = -dot(along, apart);
    rows.room_rate[0] = -dot(along, relative) - spin * cross(along, apart);
  }
}

// The same for two discs that are centred on their bodies, as nearly all in a pile are.
void measure_discs(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Particle& first = system.nodes[contact.body];
  const Particle& second = system.nodes[contact.other];
  const Vec2 apart = motion.position(contact.body) - motion.position(contact.other);
  const Vec2 relative = motion.velocity(contact.body) - motion.velocity(contact.other);
  const double distance = norm(apart);
  const double turning = distance > 0 ? cross(apart, relative) / dot(apart, apart) : 0;
  const Vec2 normal = distance > 0 ? apart / distance : Vec2{1, 0};
  const double passing = cross(normal, relative);
  rows.terms.resize(2 + (first.turning ? 1 : 0) + (second.turning ? 1 : 0));
  Term* const centres = rows.terms.data();
  Term* angle = centres + 2;
  double slip = passing;
  const auto add = [&](Term& centre, std::size_t node, const Particle& body, double radius, Vec2 own_normal) {
    centre.node = node;
    centre.normal = own_normal;
    centre.tangent = left_of(own_normal);
    centre.arm = body.turning ? -radius * own_normal : Vec2{};
    if (!body.turning) return;
    const double lever = -radius / body.turning->radius;
    slip += lever * motion.velocity(body.turning->node).x;
    angle->node = body.turning->node;
    angle->normal = angle->arm = {};
    (angle++)->tangent = {lever, 0};
  };
  add(centres[0], contact.body, first, first.radius, normal);
  add(centres[1], contact.other, second, contact.reach - first.radius, -normal);
  rows.gap = distance - contact.reach;
  rows.size = std::min(first.radius, contact.reach - first.radius);
  rows.parting = dot(normal, relative);
  rows.slip = slip;
  rows.normal_bias = turning * passing;
  rows.tangent_bias = -turning * rows.parting;
}

bool is_joint(const System& system, const Anchor& end) {
  return std::ranges::count_if(system.nodes[end.node].solids,
                               [&](std::size_t index) { return system.solids[index].ends_at(end); }) > 1;
}

// The body is a fraction s along a link of length ℓ that spins at ω, and its ends share the reaction as 1 − s and s.
// With ṡ = (slip + ω·height) / ℓ:  height″ = n·Δa − ω·slip − ṡ·ω·ℓ  and  slip′ = t·Δa + ω·height′ − ṡ·ℓ′.
void measure_segment(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  const Solid& solid = system.solids[contact.other];
  const Ball from = ball_at(solid.from, 0, motion);
  const Ball to = ball_at(solid.to, 0, motion);
  const Vec2 link = to.position - from.position;
  const Vec2 link_rate = to.velocity - from.velocity;
  const Ball ball = ball_of(system, contact, motion);
  const Vec2 offset = ball.position - from.position;
  const double length = std::max(norm(link), std::numeric_limits<double>::min());
  const Vec2 tangent = link / length;
  const Vec2 normal = contact.side * left_of(tangent);
  const double fraction = dot(tangent, offset) / length;
  const double height = cross(tangent, offset);
  const double spin = cross(tangent, link_rate) / length;
  const double stretching = dot(tangent, link_rate);
  const Vec2 relative = ball.velocity - from.velocity - fraction * link_rate;
  const double travel = dot(tangent, relative) + spin * height;
  rows.terms = {{contact.body, normal, tangent},
                {solid.from.node, (fraction - 1) * normal, (fraction - 1) * tangent},
                {solid.to.node, -fraction * normal, -fraction * tangent}};
  rows.gap = contact.side * height - contact.reach;
  rows.normal_bias = -contact.side * spin * (dot(tangent, relative) + travel);
  rows.tangent_bias = spin * cross(tangent, relative) - travel * stretching / length;
  rows.room = {fraction * length, (1 - fraction) * length};
  rows.room_rate = {travel + fraction * stretching, (1 - fraction) * stretching - travel};
  rows.size = contact.reach > 0 ? contact.reach : length;
  add_spin(ball, 0, rows);
  if (solid.from.is_off_centre()) add_spin(from, 1, rows);
  if (solid.to.is_off_centre()) add_spin(to, 2, rows);
  if (!contact.law.is_soft()) return;
  // A point sunk into a soft link reaches past a joint, so that it finds the next link however they bend.
  const double overhang = std::max(-contact.side * height, 0.0);
  if (is_joint(system, solid.from)) rows.room[0] += overhang;
  if (is_joint(system, solid.to)) rows.room[1] += overhang;
}

// In the order of ContactKind.
constexpr std::array shape_pairs{measure_constraint, measure_track, measure_wire_end, measure_pair, measure_segment,
                                 measure_track,      measure_edge,  measure_tip,      measure_bond, measure_bond};

}  // namespace

void measure(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows) {
  rows.magnitude = 0;
  rows.room = {infinity, infinity};
  rows.room_rate = {};
  if (is_between_centred_discs(system, contact)) return measure_discs(system, contact, motion, rows);
  rows.terms.clear();
  rows.normal_bias = rows.tangent_bias = rows.parting = rows.slip = rows.size = 0;
  shape_pairs[static_cast<std::size_t>(contact.kind)](system, contact, motion, rows);
  for (const Term& term : rows.terms) {
    rows.parting += dot(term.normal, motion.velocity(term.node));
    rows.slip += dot(term.tangent, motion.velocity(term.node));
  }
}

ContactRows measured(const System& system, const Contact& contact, const Motion& motion) {
  ContactRows rows;
  measure(system, contact, motion, rows);
  return rows;
}

Vec2 place_of_contact(const System& system, const Contact& contact, const ContactRows& rows, const Motion& motion) {
  const Particle& body = system.nodes[contact.body];
  const Term& own = rows.terms.front();
  return motion.position(contact.body) +
         (body.turning ? own.arm : (contact.law.two_sided ? 0 : -body.radius) * own.normal);
}

double soft_pressure(const ContactLaw& law, const ContactRows& rows) {
  return -law.stiffness * rows.gap - law.damping * std::max(rows.parting, 0.0);
}

double soft_energy(const System& system, std::span<const Contact> contacts, const Motion& motion) {
  double sum = 0;
  for (const Contact& contact : contacts) {
    if (!contact.law.is_soft()) continue;
    const double overlap = std::max(-measured(system, contact, motion).gap, 0.0);
    sum += contact.law.stiffness * overlap * overlap / 2;
  }
  return sum;
}

}  // namespace fb
