#include "engine/collision/bumps.h"

#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// The point is the highest along `outward`: where the curve stops rising.
Bump formula_bump(const Piece& piece, double side, Vec2 outward) {
  const Curve& curve = *piece.curve;
  const double chord = norm(piece.end - piece.start);
  const Signal rise = [&](double along) {
    return dot(outward, direction(curve.first_derivative(piece.smooth_from + along, piece.switches)));
  };
  constexpr int parts = 12;
  const double stride = (piece.smooth_to - piece.smooth_from) / parts;
  std::optional<double> top;
  const double middle = (piece.from + piece.to) / 2;
  for (int part = 0; part < parts; ++part) {
    if (!(rise(part * stride) >= 0 && rise((part + 1) * stride) < 0)) continue;
    const double u = piece.smooth_from + locate_crossing(rise, part * stride, (part + 1) * stride, 0);
    if (!top || std::abs(u - middle) < std::abs(*top - middle)) top = u;
  }
  const bool ends_higher = dot(outward, piece.end - piece.start) > 0;
  const double u = top.value_or(ends_higher ? piece.smooth_to : piece.smooth_from);
  const Vec2 point = curve.point(u, piece.switches);
  const Vec2 first = curve.first_derivative(u, piece.switches);
  const double bulge = -dot(outward, curve.second_derivative(u, piece.switches)) / dot(first, first);
  const bool is_front = side * cross(first, outward) > 0;
  if (!top || !is_front) return {point, 0, {ends_higher ? chord : -chord, ends_higher ? -chord : chord}};
  const double radius = 1 / std::max(bulge, 1 / (tolerance::flattest_bump * chord));
  return {point - radius * outward, radius, {(u - piece.from) * norm(first), (piece.to - u) * norm(first)}};
}

}  // namespace

bool may_bulge(const Piece& piece, double side) {
  if (piece.shape != PieceShape::Formula) return piece.shape == PieceShape::Arc && piece.turn == -side;
  return std::ranges::any_of(std::array{0.0, 0.25, 0.5, 0.75, 1.0}, [&](double share) {
    const double u = piece.from + share * (piece.to - piece.from);
    return side * cross(piece.curve->first_derivative(u, piece.switches),
                        piece.curve->second_derivative(u, piece.switches)) <
           0;
  });
}

Bump bump_facing(const Piece& piece, double side, Vec2 outward) {
  if (piece.shape == PieceShape::Formula) return formula_bump(piece, side, outward);
  if (piece.is_corner()) return {piece.centre};
  const Vec2 point = piece.centre + piece.radius * outward;
  return {piece.centre, piece.radius, {piece.past_start(point), piece.short_of_end(point)}};
}

}  // namespace fb
