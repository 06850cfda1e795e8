#pragma once

#include "engine/solver/contact_point.h"

// The rows of a contact are first those of a ball's centre against something that stands still. These add what comes of
// the ball's turning, and of the other's moving.
namespace fb {

/// A round part of a body, or a corner of one, at one instant.
struct Ball {
  Anchor anchor;
  Vec2 position;
  Vec2 velocity;
  double radius = 0;
};

inline Ball ball_at(const Anchor& anchor, double radius, const Motion& motion) {
  return {anchor, anchor.position(motion), anchor.velocity(motion), radius};
}

/// The tangent turns at κ·slip, so gap″ = n·a − κ·slip². `side` is 1 for the left of the piece.
inline void measure_on_piece(const Piece& piece, double side, double reach, const Ball& ball, ContactRows& rows) {
  const Foot foot = piece.foot(ball.position, side * reach);
  const double slip = dot(foot.tangent, ball.velocity);
  rows.terms = {{ball.anchor.node, side * left_of(foot.tangent), foot.tangent}};
  rows.gap = side * foot.height - reach;
  rows.size = reach;
  rows.magnitude = piece.magnitude();
  rows.normal_bias = -side * foot.curvature * slip * slip;
  rows.tangent_bias = foot.curvature * slip * cross(foot.tangent, ball.velocity);
  rows.room = {piece.past_start(ball.position), piece.short_of_end(ball.position)};
  rows.room_rate = {dot(piece.start_tangent, ball.velocity), -dot(piece.end_tangent, ball.velocity)};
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
  const double turn = frame->turn(motion);
  const double spin = centre.spin(motion);
  const Vec2 d = ball.position - centre.position(motion);
  const Vec2 w = ball.velocity - centre.velocity(motion) - spin * left_of(d);
  measure({ball.anchor, frame->origin + turned(d, -turn), turned(w, -turn), ball.radius});
  const Vec2 normal = rows.terms[0].normal = turned(rows.terms[0].normal, turn);
  const Vec2 tangent = rows.terms[0].tangent = turned(rows.terms[0].tangent, turn);
  const Vec2 apparent = spin * spin * d - 2 * spin * left_of(w);
  const Vec2 arm = d - ball.radius * normal;
  rows.normal_bias += dot(normal, apparent);
  rows.tangent_bias += dot(tangent, apparent);
  rows.terms.push_back({centre.node, -normal, -tangent, arm});
  if (centre.turning) rows.terms.push_back(centre.turning->term(-cross(d, normal), -cross(arm, tangent)));
}

/// For the term that has the ball's centre: friction acts on its rim, and the centre circles the body's.
inline void add_spin(const Ball& ball, std::size_t term, const Motion& motion, ContactRows& rows) {
  const Anchor& anchor = ball.anchor;
  if (!anchor.turning) return;
  const Vec2 normal = rows.terms[term].normal;
  const Vec2 tangent = rows.terms[term].tangent;
  const Vec2 centre = anchor.arm(motion);
  const Vec2 arm = rows.terms[term].arm = centre - ball.radius * normal;
  const double spin = anchor.spin(motion);
  rows.normal_bias -= spin * spin * dot(normal, centre);
  rows.tangent_bias -= spin * spin * dot(tangent, centre);
  rows.terms.push_back(anchor.turning->term(cross(centre, normal), cross(arm, tangent)));
}

}  // namespace fb
