#pragma once

#include "engine/solver/contact_point.h"

// The rows of a contact are first those of a ball's centre against something that stands still. These add what comes of
// the ball's turning, and of the other's moving.
namespace fb {

/// A round part of a body, or a corner of one, at one instant.
struct Ball {
  std::size_t node = 0;
  Vec2 position;
  Vec2 velocity;
  double radius = 0;
  Vec2 arm;  ///< from the body's centre
  double spin = 0;
  std::size_t angle_node = 0;
  double per_radius = 0;  ///< of the angle's node; 0 if there is none
};

BOOST_FORCEINLINE Ball ball_at(std::size_t node, Vec2 offset, const std::optional<Turning>& turning, double radius,
                               const Motion& motion) {
  if (!turning) return {node, motion.position(node) + offset, motion.velocity(node), radius, offset};
  const Vec2 arm = offset == Vec2{} ? offset : turned_to(offset, turning->heading(motion));
  const double per_radius = 1 / turning->radius;
  const double spin = motion.velocity(turning->node).x * per_radius;
  return {node,
          motion.position(node) + arm,
          motion.velocity(node) + spin * left_of(arm),
          radius,
          arm,
          spin,
          turning->node,
          per_radius};
}

inline Ball ball_at(const Anchor& anchor, double radius, const Motion& motion) {
  return ball_at(anchor.node, anchor.offset, anchor.turning, radius, motion);
}

/// The tangent turns at κ·slip, so gap″ = n·a − κ·slip². `side` is 1 for the left of the piece.
inline void measure_on_piece(const Piece& piece, double side, double reach, const Ball& ball, ContactRows& rows) {
  const Foot foot = piece.foot(ball.position, side * reach);
  const double slip = dot(foot.tangent, ball.velocity);
  rows.add_term(ball.node, side * left_of(foot.tangent), foot.tangent);
  rows.gap = side * foot.height - reach;
  rows.size = reach;
  rows.magnitude = piece.magnitude();
  rows.normal_bias = -side * foot.curvature * slip * slip;
  rows.tangent_bias = foot.curvature * slip * cross(foot.tangent, ball.velocity);
  rows.room = {piece.past_start(ball.position), piece.short_of_end(ball.position)};
  rows.room_rate = {dot(piece.start_tangent, ball.velocity), -dot(piece.end_tangent, ball.velocity)};
  // In a hollow that is too tight, the normals cross short of the centre, so only the foot tells which side it is on.
  const Vec2 underneath = ball.position - foot.height * left_of(foot.tangent);
  if (piece.is_too_tight(0, side * reach)) rows.room[0] = piece.past_start(underneath);
  if (piece.is_too_tight(1, side * reach)) rows.room[1] = piece.short_of_end(underneath);
  if (!piece.is_corner()) return;
  // The normals at the two ends of a half turn are one line, so the room at the far end stops growing at a quarter
  // turn.
  const std::array facing{dot(foot.tangent, piece.start_tangent), dot(foot.tangent, piece.end_tangent)};
  const std::size_t far_end = facing[0] < facing[1] ? 0 : 1;
  if (facing.at(far_end) >= 0) return;
  rows.room.at(far_end) = norm(ball.position - piece.centre);
  rows.room_rate.at(far_end) = 0;
}

/// Calls measure(ball) with the ball as seen in the frame, if there is one, and then brings that row's one term out of
/// it. At d from the frame's centre and moving at w in it, the ball accelerates there by Δa − α × d + ω² d − 2 ω × w.
template <class Measure>
void measure_in_frame(const std::optional<BodyFrame>& frame, const Ball& ball, const Motion& motion, ContactRows& rows,
                      const Measure& measure) {
  if (!frame) return measure(ball);
  const Anchor& centre = frame->centre;
  const Vec2 heading = frame->heading(motion);
  const double spin = centre.spin(motion);
  const Vec2 d = ball.position - (centre.is_off_centre() ? centre.position(motion) : motion.position(centre.node));
  const Vec2 w = ball.velocity - (centre.is_off_centre() ? centre.velocity(motion) : motion.velocity(centre.node)) -
                 spin * left_of(d);
  measure({ball.node, frame->origin + turned_back(d, heading), turned_back(w, heading), ball.radius});
  const Vec2 normal = rows.terms[0].normal = turned_to(rows.terms[0].normal, heading);
  const Vec2 tangent = rows.terms[0].tangent = turned_to(rows.terms[0].tangent, heading);
  const Vec2 apparent = spin * spin * d - 2 * spin * left_of(w);
  const Vec2 arm = d - ball.radius * normal;
  rows.normal_bias += dot(normal, apparent);
  rows.tangent_bias += dot(tangent, apparent);
  rows.add_term(centre.node, -normal, -tangent, arm);
  if (const std::optional<Turning>& turning = centre.turning)
    rows.add_term(turning->node, {-cross(d, normal) / turning->radius, 0}, {-cross(arm, tangent) / turning->radius, 0});
}

/// For the term that has the ball's centre, with this normal and tangent: friction acts on its rim, and the centre
/// circles the body's.
BOOST_FORCEINLINE void add_spin(const Ball& ball, std::size_t term, Vec2 normal, Vec2 tangent, ContactRows& rows) {
  if (ball.per_radius == 0) return;
  const Vec2 arm = rows.terms[term].arm = ball.arm - ball.radius * normal;
  rows.normal_bias -= ball.spin * ball.spin * dot(normal, ball.arm);
  rows.tangent_bias -= ball.spin * ball.spin * dot(tangent, ball.arm);
  rows.add_term(ball.angle_node, {cross(ball.arm, normal) * ball.per_radius, 0},
                {cross(arm, tangent) * ball.per_radius, 0});
}

inline void add_spin(const Ball& ball, std::size_t term, ContactRows& rows) {
  add_spin(ball, term, rows.terms[term].normal, rows.terms[term].tangent, rows);
}

}  // namespace fb
