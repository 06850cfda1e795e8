#include "geometry/mending.h"

#include <optional>

#include "numerics/tolerances.h"

namespace fb {
namespace {

enum class End { Start, Finish };

// The curvature at a cusp is infinite, and no step could follow it. So the last of the piece becomes a line.
std::optional<Piece> cut_off_tip(Piece& piece, End end, double length) {
  const bool at_start = end == End::Start;
  double& edge = at_start ? piece.from : piece.to;
  double& smooth_edge = at_start ? piece.smooth_from : piece.smooth_to;
  const Vec2 tip = at_start ? piece.start : piece.end;
  if (piece.shape != PieceShape::Formula || smooth_edge != edge || norm(piece.end - piece.start) < 4 * length)
    return std::nullopt;
  const double inward = (at_start ? piece.to : piece.from) - edge;
  const Signal nearness = [&](double share) {
    return length - norm(piece.curve->point(edge + share * inward, piece.switches) - tip);
  };
  const double cut = edge + locate_crossing(nearness, 0, 1, 0, length / 100) * inward;
  const Vec2 point = piece.curve->point(cut, piece.switches);
  const Vec2 tangent = direction(piece.curve->first_derivative(cut, piece.switches));
  smooth_edge = (edge + cut) / 2;
  edge = cut;
  (at_start ? piece.start : piece.end) = point;
  (at_start ? piece.start_tangent : piece.end_tangent) = tangent;
  const Vec2 straight_tip = point + dot(tangent, tip - point) * tangent;
  Piece line = at_start ? line_piece(straight_tip, point) : line_piece(point, straight_tip);
  line.start_tangent = line.end_tangent = tangent;
  return line;
}

// Draws on whichever of two ends, which lie along one line, stops short.
void weld(Piece& before, Piece& after) {
  const Vec2 gap = after.start - before.end;
  if (dot(gap, before.end_tangent) > 0) {
    before.end += dot(gap, before.end_tangent) * before.end_tangent;
  } else {
    after.start -= dot(gap, after.start_tangent) * after.start_tangent;
  }
  before.box.include(before.end);
  after.box.include(after.start);
}

// What goes between two pieces of a curve, which may be trimmed or drawn on to meet it.
std::vector<Piece> join(Piece& before, Piece& after, CurveForm form, double size) {
  const Vec2 gap = after.start - before.end;
  const double cosine = dot(before.end_tangent, after.start_tangent);
  const double hair = tolerance::typed_digits * std::max(size, norm(before.end));
  const bool is_in_line = std::abs(cosine) > tolerance::in_line && norm(gap) < tolerance::welded_gap * size &&
                          std::abs(cross(before.end_tangent, gap)) <= hair;
  if (is_in_line && cosine < 0) {
    const std::optional<Piece> way_in = cut_off_tip(before, End::Finish, tolerance::tip_of_a_cusp * size);
    const std::optional<Piece> way_out = cut_off_tip(after, End::Start, tolerance::tip_of_a_cusp * size);
    std::vector<Piece> tip;
    if (way_in) tip.push_back(*way_in);
    if (way_out) tip.push_back(*way_out);
    weld(way_in ? tip.front() : before, way_out ? tip.back() : after);
    return tip;
  }
  if (norm(gap) <= hair) return {};
  if (is_in_line && dot(gap, before.end_tangent) > 0) {
    weld(before, after);
    return {};
  }
  if (form != CurveForm::Graph || std::abs(gap.y) > tolerance::tallest_wall * size) return {};
  return {line_piece(before.end, {before.end.x, after.start.y})};
}

Vec2 plain_point(const Curve& curve, double u, std::vector<double>& switches) {
  curve.choose_switches(u, switches);
  return curve.point(u, switches);
}

}  // namespace

std::vector<Piece> mended(std::vector<Piece> pieces, CurveForm form, double size) {
  if (pieces.empty()) return pieces;
  const double range = std::max(std::abs(pieces.front().from), std::abs(pieces.back().to));
  std::vector<std::vector<Piece>> between(pieces.size());
  for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
    const double skipped = pieces[i + 1].from - pieces[i].to;
    if (skipped > 0 && skipped < tolerance::typed_digits * range)
      between[i] = join(pieces[i], pieces[i + 1], form, size);
  }
  if (pieces.size() > 1 && norm(pieces.front().start - pieces.back().end) < tolerance::typed_digits * size)
    between.back() = join(pieces.back(), pieces.front(), CurveForm::Parametric, size);
  std::vector<Piece> whole;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    whole.push_back(std::move(pieces[i]));
    whole.insert(whole.end(), between[i].begin(), between[i].end());
  }
  return whole;
}

// Newton's method on the distance along the tangent. A curve that only crosses its start does not retrace it.
double closing_parameter(const Curve& curve, double from, double to) {
  std::vector<double> switches(curve.switch_count());
  const Vec2 start = plain_point(curve, from, switches);
  const double size = norm(plain_point(curve, from + 0.382 * (to - from), switches) - start);
  const double hair = tolerance::typed_digits * size + tolerance::coordinate_rounding * extent(start);
  double u = to;
  for (int iteration = 0; iteration < cap::foot_iterations; ++iteration) {
    const Vec2 miss = start - plain_point(curve, u, switches);
    const Vec2 pace = curve.first_derivative(u, switches);
    if (norm(miss) <= tolerance::coordinate_rounding * (size + extent(start)) || pace == Vec2{}) break;
    u += dot(miss, pace) / dot(pace, pace);
  }
  const double overlap = (to - u) / (to - from);
  const bool closes = overlap > -tolerance::gap_in_a_hoop && overlap < tolerance::overlap_of_a_hoop &&
                      norm(plain_point(curve, u, switches) - start) <= hair;
  const bool retraces = overlap < tolerance::gap_in_a_hoop ||
                        norm(plain_point(curve, to, switches) - plain_point(curve, from + to - u, switches)) <=
                            tolerance::measurable_chord * size;
  return closes && retraces ? u : to;
}

}  // namespace fb
