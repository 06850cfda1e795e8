#include "geometry/mending.h"

#include <algorithm>
#include <optional>

#include "numerics/tolerances.h"

namespace fb {
namespace {

enum class End { Start, Finish };

// At a cusp the curve's pace is zero, at an upright tangent it is infinite, and for |x|^1.5 the curvature is. No step
// could follow the formula there, so the last of the piece becomes a line.
std::optional<Piece> cut_off_tip(Piece& piece, End end, double length) {
  const double chord = norm(piece.end - piece.start);
  if (piece.shape != PieceShape::Formula || chord < 4 * length) return std::nullopt;
  const bool at_start = end == End::Start;
  double& edge = at_start ? piece.from : piece.to;
  double& smooth_edge = at_start ? piece.smooth_from : piece.smooth_to;
  const Vec2 tip = at_start ? piece.start : piece.end;
  const double inward = (at_start ? piece.to : piece.from) - edge;
  const Vec2 first = piece.curve->first_derivative(edge, piece.switches);
  const double pace = norm(first) * std::abs(inward) / chord;
  const double bend = chord * std::abs(cross(direction(first), piece.curve->second_derivative(edge, piece.switches))) /
                      dot(first, first);
  if (pace > tolerance::singular_pace && std::max(pace, bend) < 1 / tolerance::singular_pace) return std::nullopt;
  const Signal nearness = [&](double share) {
    return length - norm(piece.curve->point(edge + share * inward, piece.switches) - tip);
  };
  const double least_share =
      tolerance::finest_stride * std::numeric_limits<double>::epsilon() * std::max(std::abs(edge / inward), 1.0);
  const double cut =
      edge + std::clamp(locate_crossing(nearness, 0, 1, 0, length / 100), std::min(least_share, 0.25), 0.25) * inward;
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

// A crack that closes at no angle would let a point slide on between its sides. It gets a bottom, of no width.
Piece cap_between(const Piece& before, const Piece& after) {
  Piece cap = line_piece(before.end, before.end);
  const double turn = cross(before.end_tangent, after.start_tangent) > 0 ? 1 : -1;
  cap.start_tangent = cap.end_tangent = turn * left_of(before.end_tangent);
  return cap;
}

// What spans the gap between two ends, if they cannot be drawn together.
std::optional<Piece> bridge(Piece& before, Piece& after, CurveForm form, double size) {
  const Vec2 gap = after.start - before.end;
  const double cosine = dot(before.end_tangent, after.start_tangent);
  const double hair = tolerance::typed_digits * std::max(size, std::min(norm(before.end), norm(after.start)));
  const bool is_in_line = std::abs(cosine) > tolerance::in_line && norm(gap) < tolerance::welded_gap * size &&
                          std::abs(cross(before.end_tangent, gap)) <= hair;
  if (is_in_line && (cosine < 0 || dot(gap, before.end_tangent) > hair)) weld(before, after);
  if (is_in_line && cosine < 0) return cap_between(before, after);
  if (norm(after.start - before.end) <= hair || form != CurveForm::Graph) return std::nullopt;
  const double level = std::abs(gap.y) > tolerance::tallest_wall * size ? 0 : before.end.y;
  const auto within_reach = [&](double y) {
    return Vec2{before.end.x,
                std::clamp(y, level - tolerance::tallest_wall * size, level + tolerance::tallest_wall * size)};
  };
  Piece wall = line_piece(within_reach(before.end.y), within_reach(after.start.y));
  wall.spans_a_jump = true;
  return wall.start == wall.end ? std::nullopt : std::optional(wall);
}

// What goes between two pieces of a curve, which are trimmed or drawn on to meet it.
std::vector<Piece> join(Piece& before, Piece& after, CurveForm form, double size) {
  const bool runs_on = norm(after.start - before.end) <= tolerance::typed_digits * size &&
                       norm(after.start_tangent - before.end_tangent) < tolerance::jump;
  std::optional<Piece> way_in = cut_off_tip(before, End::Finish, tolerance::tip_of_a_cusp * size);
  std::optional<Piece> way_out = cut_off_tip(after, End::Start, tolerance::tip_of_a_cusp * size);
  // Two lines would meet in a corner that the curve does not have.
  const double turn = cross(before.end_tangent, after.start_tangent);
  if (runs_on && (way_in || way_out) && std::abs(turn) > tolerance::smooth_angle) {
    return {arc_piece(before.end, before.end_tangent, after.start_tangent,
                      norm(after.start - before.end) / std::abs(turn), turn > 0 ? 1 : -1)};
  }
  const std::optional<Piece> across = bridge(way_in ? *way_in : before, way_out ? *way_out : after, form, size);
  std::vector<Piece> between;
  for (const std::optional<Piece>& piece : {way_in, across, way_out}) {
    if (piece) between.push_back(*piece);
  }
  return between;
}

Vec2 plain_point(const Curve& curve, double u, std::vector<double>& switches) {
  curve.choose_switches(u, switches);
  return curve.point(u, switches);
}

}  // namespace

std::vector<Piece> mended(std::vector<Piece> pieces, CurveForm form, double size) {
  const auto is_speck = [&](const Piece& piece) { return norm(piece.end - piece.start) < tolerance::gap_noise * size; };
  if (std::ranges::all_of(pieces, is_speck)) return pieces;
  std::erase_if(pieces, is_speck);
  const double range = std::max(std::abs(pieces.front().from), std::abs(pieces.back().to));
  const auto meet = [&](const Piece& before, const Piece& after) {
    return norm(after.start - before.end) < tolerance::typed_digits * size;
  };
  std::vector<std::vector<Piece>> between(pieces.size());
  for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
    const double skipped = pieces[i + 1].from - pieces[i].to;
    if (skipped > 0 && (skipped < tolerance::typed_digits * range || meet(pieces[i], pieces[i + 1])))
      between[i] = join(pieces[i], pieces[i + 1], form, size);
  }
  if (pieces.size() > 1 && meet(pieces.back(), pieces.front()))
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
