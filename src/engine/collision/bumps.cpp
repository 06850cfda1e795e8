#include "engine/collision/bumps.h"

#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// The point is the highest along `outward`: where the curve stops rising. Beyond its bend, the bend's end stands in, so
// that the gap stays continuous. The room is an angle, since the point races along where the curve is nearly flat.
Bump formula_bump(const Piece& piece, double side, Vec2 outward) {
  const Curve& curve = *piece.curve;
  const double chord = norm(piece.end - piece.start);
  if (side * cross(piece.end - piece.start, outward) <= 0) {
    const double rise = dot(outward, piece.end - piece.start);
    return {rise > 0 ? piece.end : piece.start, 0, {-chord, -chord}};
  }
  const std::array room{chord * dot(outward, piece.start_tangent), -chord * dot(outward, piece.end_tangent)};
  const Signal rise = [&](double along) {
    return dot(outward, direction(curve.first_derivative(piece.bend_from + along, piece.switches)));
  };
  const double span = piece.bend_to - piece.bend_from;
  if (rise(0) < 0) return {curve.point(piece.bend_from, piece.switches), 0, room, chord};
  if (rise(span) >= 0) return {curve.point(piece.bend_to, piece.switches), 0, room, chord};
  const double u = piece.bend_from + locate_crossing(rise, 0, span, 0);
  const Vec2 first = curve.first_derivative(u, piece.switches);
  const double bulge = -dot(outward, curve.second_derivative(u, piece.switches)) / dot(first, first);
  const double radius = 1 / std::max(bulge, 1 / (tolerance::flattest_bump * chord));
  return {curve.point(u, piece.switches) - radius * outward, radius, room, chord};
}

}  // namespace

bool bulges(const Piece& piece, double side) { return piece.turn == -side; }

Bump bump_facing(const Piece& piece, double side, Vec2 outward) {
  if (piece.shape == PieceShape::Formula) return formula_bump(piece, side, outward);
  if (piece.is_corner()) return {piece.centre};
  const Vec2 point = piece.centre + piece.radius * outward;
  return {piece.centre, piece.radius, {piece.past_start(point), piece.short_of_end(point)}, piece.radius};
}

}  // namespace fb
