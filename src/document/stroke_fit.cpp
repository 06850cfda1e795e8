#include "document/stroke_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "document/stroke_pieces.h"

namespace fb {
namespace {

constexpr double half_circle = std::numbers::pi;
constexpr double least_hard_corner = 1;
constexpr double least_corner = 0.17;
/// What steadying takes off each side of a corner.
constexpr double corner_cut = 3;
/// An arm sweeps, so a line strays by this share of its length.
constexpr double most_bow = 0.011;

void shift_directions(LaidSegment& segment, double reference) {
  const double turns = unwrapped_near(segment.from, reference) - segment.from;
  const bool is_line = !segment.is_arc();
  segment.from += turns;
  segment.to = is_line ? segment.from : segment.to + turns;
}

// Two lines give up r tan(θ/2) each to an arc between them.
void round_corner(std::vector<LaidSegment>& segments, LaidSegment& next, double radius) {
  LaidSegment& last = segments.back();
  const double trim = radius * std::tan(std::abs(next.from - last.to) / 2);
  last.size -= trim;
  next.start += turned({trim, 0}, next.from);
  segments.push_back({last.end(), last.to, next.from, radius});
}

// An arc keeps its length as its directions change.
void redirect(LaidSegment& arc, double from, double to) {
  if ((to - from) * arc.turn() < least_corner) return;
  arc = {arc.start, from, to, arc.size * std::abs(arc.to - arc.from) / std::abs(to - from)};
}

bool is_close(double misfit, std::span<const Vec2> points, double share_of_length) {
  return misfit <
         std::pow(std::max(3.2, share_of_length * length_along(points)), 2) * static_cast<double>(points.size());
}

/// A guess with no kink: a short arc goes between two lines, and an arc takes its neighbours' directions.
std::vector<LaidSegment> smooth_guess(std::span<const FittedPiece> pieces) {
  std::vector<LaidSegment> segments{pieces.front().segment};
  for (const FittedPiece& piece : pieces.subspan(1)) {
    LaidSegment next = piece.segment;
    LaidSegment& last = segments.back();
    shift_directions(next, last.to);
    if (!last.is_arc() && !next.is_arc()) {
      const double trim = std::min(last.size, next.size) / 4;
      if (next.from == last.to) continue;
      next.size -= trim;
      round_corner(segments, next, trim / std::tan(std::abs(next.from - last.to) / 2));
    } else {
      const double shared = !last.is_arc() ? last.to : (next.is_arc() ? (last.to + next.from) / 2 : next.from);
      if (last.is_arc()) redirect(last, last.from, shared);
      if (next.is_arc()) redirect(next, shared, next.to);
    }
    segments.push_back(next);
  }
  return segments;
}

// An arc passes r (sec(θ/2) − 1) inside the corner that it rounds. If that is within a finger's wobble, it is the
// corner. A line as short as that wobble is part of the arc beside it.
std::vector<LaidSegment> simplified(std::vector<LaidSegment> chain) {
  constexpr double least_depth = 6;
  constexpr double shortest_line = 30;
  std::vector<LaidSegment> kept;
  for (std::size_t index = 0; index < chain.size(); ++index) {
    const LaidSegment& each = chain[index];
    const double half_turn = std::abs(each.to - each.from) / 2;
    const bool is_between_lines =
        !kept.empty() && !kept.back().is_arc() && index + 1 < chain.size() && !chain[index + 1].is_arc();
    if (each.is_arc() && is_between_lines && half_turn < 1 && each.size * (1 / std::cos(half_turn) - 1) < least_depth) {
      const double trim = each.size * std::tan(half_turn);
      kept.back().size += trim;
      chain[index + 1].start = kept.back().end();
      chain[index + 1].size += trim;
    } else if (each.is_arc() || each.size >= shortest_line || (!kept.empty() && !kept.back().is_arc())) {
      kept.push_back(each);
    }
  }
  return kept.empty() ? chain : kept;
}

/// The simplest that is close: a line, an arc, two lines with a bend or a slight corner between, or else a longer
/// chain.
std::vector<LaidSegment> fit_between_corners(std::span<const Vec2> points) {
  constexpr std::size_t fewest_for_a_bend = 12;
  const FittedPiece line = fitted_line(points);
  if (points.size() < fewest_for_a_bend || is_close(line.misfit, points, most_bow)) return {line.segment};
  const FittedPiece arc = fitted_arc(points);
  // A hand's circle is an egg.
  if (std::abs(arc.segment.to - arc.segment.from) > 1.5 * half_circle && is_close(arc.misfit, points, 0.02))
    return {arc.segment};
  const FittedChain bend = refined(smooth_guess(fitted_halves(points)), points);
  if (is_close(arc.misfit, points, 0.012) && arc.misfit < bend.misfit + price_of_a_piece(points)) return {arc.segment};
  if (is_close(bend.misfit, points, 0.006)) return simplified(bend.segments);
  return simplified(refined(smooth_guess(fitted_pieces(points)), points).segments);
}

using SectionFit = std::vector<LaidSegment> (*)(std::span<const Vec2>);

std::vector<LaidSegment> joined_up(std::span<const Vec2> points, SectionFit fit = fit_between_corners) {
  std::vector<std::size_t> ends = hard_corners(points, least_hard_corner);
  ends.push_back(points.size() - 1);
  std::vector<LaidSegment> segments;
  std::size_t first = 0;
  for (const std::size_t last : ends) {
    // The points at a corner belong to neither side.
    const std::size_t lead = first > 0 && last - first > 6 ? 2 : 0;
    const std::size_t tail = last != ends.back() && last - first > 6 ? 2 : 0;
    std::vector<LaidSegment> section = fit(points.subspan(first + lead, last - first + 1 - lead - tail));
    const double turns =
        segments.empty() ? 0 : unwrapped_near(section.front().from, segments.back().to) - section.front().from;
    for (LaidSegment& each : section) each = {each.start, each.from + turns, each.to + turns, each.size};
    if (!section.front().is_arc()) {
      const double gap = norm(points[first + lead] - points[first]) + (lead > 0 ? corner_cut : 0);
      section.front().start -= turned({gap, 0}, section.front().from);
      section.front().size += gap;
    }
    if (!section.back().is_arc() && tail > 0)
      section.back().size += norm(points[last] - points[last - tail]) + corner_cut;
    segments.insert(segments.end(), section.begin(), section.end());
    first = last;
  }
  return segments;
}

/// Halves it at the best corner until each part is straight.
std::vector<LaidSegment> fit_lines(std::span<const Vec2> points) {
  const FittedPiece line = fitted_line(points);
  if (points.size() < 12 || is_close(line.misfit, points, 0.02)) return {line.segment};
  const std::vector<FittedPiece> halves = fitted_halves(points);
  std::vector<LaidSegment> lines = fit_lines(halves[0].points);
  for (LaidSegment each : fit_lines(halves[1].points)) {
    shift_directions(each, lines.back().to);
    lines.push_back(each);
  }
  return lines;
}

/// Not wrapped, and each over several points.
std::vector<double> headings_along(std::span<const Vec2> points) {
  constexpr std::size_t reach = 3;
  std::vector<double> headings;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 chord = points[std::min(index + reach, points.size() - 1)] - points[std::max(index, reach) - reach];
    headings.push_back(unwrapped_near(std::atan2(chord.y, chord.x), headings.empty() ? 0 : headings.back()));
  }
  return headings;
}

// Nothing that leads into a loop has a kink, which would take a body's speed.
std::vector<LaidSegment> without_kinks(const std::vector<LaidSegment>& drawn, double radius) {
  std::vector<LaidSegment> segments{drawn.front()};
  for (LaidSegment next : std::span(drawn).subspan(1)) {
    LaidSegment& last = segments.back();
    shift_directions(next, last.to);
    const double kink = next.from - last.to;
    if (kink != 0 && !last.is_arc() && !next.is_arc() && std::abs(kink) > least_corner / 2) {
      round_corner(segments, next,
                   std::min(radius, 0.45 * std::min(last.size, next.size) / std::tan(std::abs(kink) / 2)));
    } else if (kink != 0 && last.is_arc() && (next.from - last.from) * last.turn() > least_corner) {
      redirect(last, last.from, next.from);
    } else if (kink != 0 && next.is_arc() && (next.to - last.to) * next.turn() > least_corner) {
      redirect(next, last.to, next.to);
    } else if (kink != 0) {
      segments.push_back({last.end(), last.to, next.from, radius / 2});
    }
    segments.push_back(next);
  }
  return segments;
}

/// What leads from the first point to the bottom of a loop, where it is level and runs to the right.
std::vector<LaidSegment> way_into_loop(std::span<const Vec2> points, Vec2 bottom, double radius) {
  constexpr double slight_slope = 0.14;
  std::vector<LaidSegment> way = joined_up(points);
  for (LaidSegment& segment : way) {
    shift_directions(segment, 0);
    if (!segment.is_arc() && std::abs(segment.from) < slight_slope) segment.from = segment.to = 0;
  }
  LaidSegment& last = way.back();
  if (last.is_arc() && last.turn() > 0 && last.from < -least_corner) redirect(last, last.from, 0);
  if (last.to != 0) way.push_back({bottom, 0, 0, radius / 2});
  return without_kinks(way, radius);
}

/// For a stroke that runs to the right and loops anticlockwise.
std::vector<LaidSegment> rightward_loop(std::span<const Vec2> points) {
  const std::vector<double> headings = headings_along(points);
  const auto reaching = [&](double heading) {
    return static_cast<std::size_t>(std::ranges::find_if(headings, [&](double each) { return each >= heading; }) -
                                    headings.begin());
  };
  if (std::abs(headings.front()) > 0.6 * half_circle || reaching(1.4 * half_circle) == points.size()) return {};
  std::size_t first = reaching(half_circle / 2);
  while (first > 0 && headings[first] > half_circle / 4) --first;
  const FittedPiece circle = fitted_arc(points.subspan(first, reaching(1.75 * half_circle) - first));
  const double radius = circle.segment.size;
  if (!(circle.misfit < std::pow(0.2 * radius, 2) * static_cast<double>(circle.points.size())) ||
      circle.segment.turn() < 0)
    return {};
  // A box turns as far, but at its corners.
  if (hard_corners(circle.points, 1.3).size() > 1) return {};
  const Vec2 bottom = circle.segment.centre() - Vec2{0, radius};
  while (first > 0 && points[first].x > bottom.x) --first;
  if (first < 2 || norm(points.front() - circle.segment.centre()) < 1.4 * radius) return {};

  std::vector<LaidSegment> segments = way_into_loop(points.first(first + 1), bottom, radius);
  segments.push_back({bottom, 0, 2 * half_circle, radius});
  std::size_t last = reaching(1.75 * half_circle);
  while (last < points.size() && points[last].x < bottom.x) ++last;
  if (last == points.size() || points.back().x < bottom.x + radius) {
    segments.push_back({bottom, 2 * half_circle, 2 * half_circle, 2 * radius});
    return segments;
  }
  // The way out is a way in, seen in a mirror.
  std::vector<Vec2> mirrored;
  for (const Vec2 point : points.subspan(last)) mirrored.insert(mirrored.begin(), {-point.x, point.y});
  std::vector<LaidSegment> way = way_into_loop(mirrored, {-bottom.x, bottom.y}, radius);
  std::ranges::reverse(way);
  for (const LaidSegment& each : way)
    segments.push_back(
        {{-each.end().x, each.end().y}, 2 * half_circle - each.to, 2 * half_circle - each.from, each.size});
  return segments;
}

std::vector<LaidSegment> loop_in(std::vector<Vec2> points) {
  std::vector<LaidSegment> segments = rightward_loop(points);
  if (!segments.empty()) return segments;
  for (Vec2& point : points) point.x = -point.x;
  segments = rightward_loop(points);
  for (LaidSegment& each : segments)
    each = {{-each.start.x, each.start.y}, half_circle - each.from, half_circle - each.to, each.size};
  return segments;
}

StrokeKind kind_of(std::span<const LaidSegment> segments) {
  if (segments.size() == 1) return segments.front().is_arc() ? StrokeKind::Arc : StrokeKind::Line;
  if (std::ranges::none_of(segments, &LaidSegment::is_arc)) return StrokeKind::Corners;
  const auto has_pair = [&](const auto& test) { return std::ranges::adjacent_find(segments, test) != segments.end(); };
  const bool has_kink = has_pair([](const LaidSegment& a, const LaidSegment& b) { return a.to != b.from; });
  const bool waves = has_pair([](const LaidSegment& a, const LaidSegment& b) { return a.is_arc() && b.is_arc(); }) ||
                     std::ranges::count_if(segments, &LaidSegment::is_arc) > 2;
  return waves && !has_kink ? StrokeKind::Curve : StrokeKind::Bends;
}

}  // namespace

std::optional<LaidSegment> straight_stroke(std::span<const Vec2> stroke) {
  const std::vector<Vec2> points = steadied(stroke);
  const FittedPiece line = fitted_line(points);
  return is_close(line.misfit, points, most_bow) ? std::optional(line.segment) : std::nullopt;
}

StrokeShape fit_sides(std::span<const Vec2> stroke) {
  StrokeShape shape{.points = steadied(stroke)};
  if (length_along(shape.points) > 0) shape.segments = joined_up(shape.points, fit_lines);
  shape.kind = kind_of(shape.segments);
  return shape;
}

StrokeShape fit_stroke(std::span<const Vec2> stroke) {
  const std::vector<Vec2> points = steadied(stroke);
  if (length_along(points) == 0) return {};
  if (std::vector<LaidSegment> loop = loop_in(points); !loop.empty()) return {StrokeKind::Loop, loop, points};
  const std::vector<LaidSegment> segments = joined_up(points);
  return {kind_of(segments), segments, points};
}

}  // namespace fb
