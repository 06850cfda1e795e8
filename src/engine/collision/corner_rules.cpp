#include "engine/collision/corner_rules.h"

#include <algorithm>
#include <numbers>

#include "engine/collision/shape_pairs.h"

namespace fb {
namespace {

/// In the world's frame.
struct Meeting {
  std::array<Vec2, 2> edges;  ///< that leave the corner
  Vec2 normal;                ///< of the face, toward the corner
  Vec2 tangent;               ///< of the face, from its start to its end
};

std::optional<Meeting> meeting_of(const System& system, const Contact& contact, const Motion& motion,
                                  const ContactRows& rows) {
  const Term& own = rows.terms.front();
  if (!system.nodes[contact.body].outline || contact.law.two_sided) return std::nullopt;
  if (contact.is_on_pieces() || contact.kind == ContactKind::Segment) {
    const double angle = system.centre_of(contact.body).angle(motion);
    const auto [back, on] = system.nodes[contact.body].probes[contact.probe].edges;
    return Meeting{{turned(back, angle), turned(on, angle)}, own.normal, own.tangent};
  }
  if (contact.kind != ContactKind::Edge) return std::nullopt;
  const Surface& surface = system.surfaces[contact.other];
  const Piece& corner = surface.track.piece(contact.piece);
  if (!corner.is_corner()) return std::nullopt;
  const double turn = surface.frame ? surface.frame->turn(motion) : 0;
  return Meeting{{-turned(corner.start_tangent, turn), turned(corner.end_tangent, turn)}, -own.normal, -own.tangent};
}

/// How the face of a contact ends.
struct FaceEnd {
  bool is_open = true;          ///< in a hollow or at a smooth joint, the next piece is as solid as this one
  std::optional<double> inner;  ///< the angle inside the corner, if another face starts there
};

FaceEnd end_of_face(const System& system, const Contact& contact, std::size_t end) {
  if (contact.kind == ContactKind::Segment) return {};
  const bool is_edge = contact.kind == ContactKind::Edge;
  const Track& track = (is_edge ? outline_of(system, contact.body) : surface_of(system, contact)).track;
  const PieceId id = is_edge ? PieceId{0, static_cast<int>(contact.probe)} : contact.piece;
  const std::optional<Neighbour> next = track.neighbour(id, end == 0 ? Toward::Start : Toward::Finish, 0);
  if (!next) return {};
  const Vec2 before = track.piece(end == 0 ? next->id : id).end_tangent;
  const Vec2 after = track.piece(end == 0 ? id : next->id).start_tangent;
  return {next->joint != Joint::Smooth && !track.is_concave(next->joint),
          std::atan2(std::abs(cross(before, after)), -dot(before, after))};
}

// Where corner meets corner, as those of two bodies on one floor do, the motions that overlap them fill a cone of angle
// φ. Its sides are two faces, either of which would keep them apart. The one that is approached more slowly does.
bool yields_to_the_other_face(const Meeting& meeting, Vec2 inward, const FaceEnd& face, double inward_speed,
                              double parting, double resting) {
  double cone = face.inner.value_or(0);
  for (const Vec2 edge : meeting.edges)
    cone = std::max(cone, std::atan2(std::abs(dot(edge, meeting.normal)), -dot(edge, inward)));
  // The free end of a track is taken to be square, and has no second face.
  if (!face.inner && cone < std::numbers::pi / 2 - tolerance::flush_edge) return false;
  return -std::sin(cone) * inward_speed - std::cos(cone) * parting > parting + resting;
}

}  // namespace

bool can_touch(const System& system, const Contact& contact, const Motion& motion, const ContactRows& rows,
               const ContactTolerance& tolerance) {
  if (rows.least_room() < -tolerance.touching) return false;
  const std::optional<Meeting> meeting = meeting_of(system, contact, motion, rows);
  if (!meeting) return true;
  const auto has_edge_along = [&](Vec2 way) {
    return std::ranges::any_of(meeting->edges, [&](Vec2 edge) { return dot(edge, way) > tolerance::flush_edge; });
  };
  if (has_edge_along(-meeting->normal) && !contact.law.is_soft()) return false;
  const std::size_t end = rows.room[0] < rows.room[1] ? 0 : 1;
  if (contact.reach > 0 || rows.room.at(end) > tolerance.touching) return true;
  const FaceEnd face = end_of_face(system, contact, end);
  if (!face.is_open) return true;
  const Vec2 inward = end == 0 ? meeting->tangent : -meeting->tangent;
  if (!contact.law.is_soft() &&
      yields_to_the_other_face(*meeting, inward, face, rows.room_rate.at(end), rows.parting, tolerance.resting))
    return false;
  return rows.room_rate.at(end) > tolerance.resting || has_edge_along(inward);
}

std::optional<Feature> other_face(const System& system, const Contact& contact) {
  const bool is_own = contact.kind == ContactKind::Edge || contact.kind == ContactKind::Tip;
  if (contact.reach > 0 || (!is_own && contact.kind != ContactKind::Face)) return std::nullopt;
  const std::size_t owner = is_own ? contact.body : contact.other;
  if (system.nodes[owner].probes.size() != 2) return std::nullopt;
  const std::optional<Neighbour> next =
      outline_of(system, owner)
          .track.neighbour(is_own ? PieceId{0, static_cast<int>(contact.probe)} : contact.piece, Toward::Finish, 0);
  if (!next) return std::nullopt;
  Feature other = contact;
  if (is_own) other.probe = static_cast<std::size_t>(next->id.index);
  if (!is_own) other.piece = next->id;
  return other;
}

bool lies_between(const System& system, const Contact& face, const Contact& ground, const Motion& motion) {
  if (face.kind != ContactKind::Face || ground.kind != ContactKind::Track || face.body != ground.body ||
      face.probe != ground.probe || ground.law.two_sided || ground.law.is_soft())
    return false;
  const Particle& beam = system.nodes[face.other];
  if (beam.probes.size() != 2 || beam.radius > 0 || outline_of(system, face.other).track.piece(face.piece).is_corner())
    return false;
  const ContactRows on_beam = measured(system, face, motion);
  const ContactRows on_ground = measured(system, ground, motion);
  const double hair = tolerance::amiss * beam.reach;
  const std::size_t end = on_beam.room[0] < on_beam.room[1] ? 0 : 1;
  return (on_beam.room.at(end) > hair || on_beam.room_rate.at(end) >= 0) &&
         std::abs(on_beam.gap - on_ground.gap) < hair &&
         norm(on_beam.terms.front().normal - on_ground.terms.front().normal) < tolerance::flush_edge;
}

}  // namespace fb
