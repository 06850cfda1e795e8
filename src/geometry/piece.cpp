#include "geometry/piece.h"

#include "numerics/tolerances.h"

namespace fb {
namespace {

Foot straight_foot(Vec2 point, Vec2 on_line, Vec2 tangent) { return {tangent, cross(tangent, point - on_line), 0}; }

// Halley's method on (r(u) − p)·r′(u) = 0, kept inside a shrinking bracket. Beyond a hollow that is too tight for a
// disc lies a second foot, so the search starts on the near side and stops at the bottom.
Foot formula_foot(const Piece& piece, Vec2 point, double offset) {
  const Curve& curve = *piece.curve;
  const Vec2 chord = piece.end - piece.start;
  const bool starts_tight = piece.is_too_tight(0, offset);
  const bool ends_tight = piece.is_too_tight(1, offset);
  const double lowest = starts_tight ? piece.from : piece.smooth_from;
  const double highest = ends_tight ? piece.to : piece.smooth_to;
  double low = lowest;
  double high = highest;
  double u =
      std::clamp(piece.from + (piece.to - piece.from) * dot(point - piece.start, chord) / dot(chord, chord), low, high);
  if (starts_tight != ends_tight) u = starts_tight ? piece.to : piece.from;
  const double reach = norm(point) + norm(point - piece.start);
  Vec2 place;
  Vec2 first;
  Vec2 second;
  for (int iteration = 0; iteration < cap::foot_iterations; ++iteration) {
    place = curve.point(u, piece.switches);
    first = curve.first_derivative(u, piece.switches);
    second = curve.second_derivative(u, piece.switches);
    const double ahead = dot(point - place, first);
    if (std::abs(ahead) <= 2 * std::numeric_limits<double>::epsilon() * reach * norm(first)) break;
    if (u == (ahead > 0 ? highest : lowest)) return straight_foot(point, place, direction(first));
    (ahead > 0 ? low : high) = u;
    const double slope = dot(first, first) - dot(point - place, second);
    const double bend = std::clamp(1.5 * dot(first, second) * ahead / (slope * slope), -0.5, 0.5);
    double next = slope > 0 ? u + ahead / (slope * (1 + bend)) : (low + high) / 2;
    if (next <= low || next >= high) {
      const double edge = next <= low ? low : high;
      const bool untried = edge != u && (edge == lowest || edge == highest) && iteration < 2;
      next = untried ? edge : (low + high) / 2;
    }
    if (next == u) break;
    u = next;
  }
  const double pace = norm(first);
  const Vec2 tangent = first / pace;
  const double curvature = cross(tangent, second) / (pace * pace);
  // The parallel curve at height d has curvature κ / (1 − κ d).
  return {tangent, cross(tangent, point - place), curvature / (1 - curvature * offset)};
}

}  // namespace

Foot Piece::foot(Vec2 point, double offset) const {
  if (shape == PieceShape::Line) return straight_foot(point, start, start_tangent);
  if (shape == PieceShape::Formula) return formula_foot(*this, point, offset);
  const double distance = norm(point - centre);
  if (distance == 0) return {start_tangent, turn * radius, 0};
  return {(turn / distance) * left_of(point - centre), turn * (radius - distance), turn / distance};
}

Vec2 Piece::point_at(double fraction) const {
  if (fraction <= 0 || fraction >= 1) return fraction <= 0 ? start : end;
  if (shape == PieceShape::Formula) return curve->point(from + fraction * (to - from), switches);
  const Vec2 on_chord = start + fraction * (end - start);
  return shape == PieceShape::Line ? on_chord : centre + radius * direction(on_chord - centre);
}

Piece line_piece(Vec2 start, Vec2 end) {
  Piece piece{PieceShape::Line, start, end, direction(end - start), direction(end - start)};
  piece.box.include(start);
  piece.box.include(end);
  return piece;
}

Piece arc_piece(Vec2 start, Vec2 start_tangent, Vec2 end_tangent, double radius, double turn) {
  const Vec2 centre = start + (turn * radius) * left_of(start_tangent);
  Piece piece = line_piece(start, centre - (turn * radius) * left_of(end_tangent));
  piece.shape = PieceShape::Arc;
  piece.start_tangent = start_tangent;
  piece.end_tangent = end_tangent;
  piece.centre = centre;
  piece.turn = turn;
  piece.radius = radius;
  piece.box = piece.box.grown(norm(piece.end - start) / 2);
  return piece;
}

Piece part_of(const Piece& whole, double from, double to) {
  Piece part = whole;
  if (from != whole.from) {
    part.start = whole.curve->point(from, whole.switches);
    part.start_tangent = direction(whole.curve->first_derivative(from, whole.switches));
  }
  if (to != whole.to) {
    part.end = whole.curve->point(to, whole.switches);
    part.end_tangent = direction(whole.curve->first_derivative(to, whole.switches));
  }
  part.from = from;
  part.to = to;
  return part;
}

Joint joint_between(const Piece& before, const Piece& after, double tolerance) {
  if (before.endless_after || after.endless_before || norm(after.start - before.end) > tolerance) return Joint::None;
  const double sine = cross(before.end_tangent, after.start_tangent);
  if (std::abs(sine) < tolerance::smooth_angle && dot(before.end_tangent, after.start_tangent) > 0)
    return Joint::Smooth;
  return sine > 0 ? Joint::TurnsLeft : Joint::TurnsRight;
}

}  // namespace fb
