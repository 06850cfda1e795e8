#include "app/input/track_strokes.h"

#include <QCoreApplication>
#include <QtMath>
#include <algorithm>
#include <numbers>

#include "app/input/drag.h"
#include "app/input/new_parts.h"
#include "app/input/stroke_layout.h"
#include "app/style/numbers.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/follow_parameters.h"
#include "document/round_numbers.h"
#include "document/stroke_pieces.h"
#include "document/track_edits.h"
#include "model/edits.h"

namespace fb {
namespace {

std::vector<Vec2> with_y_up(const QPolygonF& stroke) {
  std::vector<Vec2> points;
  for (const QPointF pixel : stroke) points.push_back(in_world(pixel));
  return points;
}

Vec2 tidy_point(const Scene& scene, Vec2 point) {
  const double grain = round_down(1e-11 / scene.camera.scale());
  return {snap_to(point.x, grain), snap_to(point.y, grain)};
}

std::vector<Vec2> outline_of(std::span<const LaidSegment> segments) {
  std::vector<Vec2> line{segments.front().start};
  for (const LaidSegment& each : segments) {
    const int pieces = each.is_arc() ? 12 : 1;
    for (int piece = 1; piece <= pieces; ++piece) line.push_back(each.point_at(static_cast<double>(piece) / pieces));
  }
  return line;
}

/// Whether its front is on the left. A closed one holds bodies if it is round, or large and no triangle, or has any in
/// it. Of an open one the lowest stretch that is no wall faces up, and a wall faces what is in the world.
bool faces_left(const Scene& scene, const std::vector<Vec2>& line, bool is_closed) {
  QPolygonF pixels;
  double area = 0;
  std::optional<std::size_t> lowest;
  for (std::size_t index = 0; index < line.size(); ++index) {
    pixels << scene.camera.to_screen(line[index]);
    if (index == 0) continue;
    area += cross(line[index - 1] - line[0], line[index] - line[0]);
    const bool is_wall = std::abs(direction(line[index] - line[index - 1]).x) < 0.1;
    if (!is_wall && (!lowest || line[index].y + line[index - 1].y < line[*lowest].y + line[*lowest - 1].y))
      lowest = index;
  }
  if (is_closed) {
    const bool has_bodies = std::ranges::any_of(
        scene.discs, [&](const Disc& disc) { return pixels.containsPoint(disc.centre, Qt::OddEvenFill); });
    const bool is_large = pixels.boundingRect().height() > 0.4 * scene.camera.viewport().height();
    return (has_bodies || line.size() > 12 || (is_large && line.size() > 4)) == (area > 0);
  }
  if (lowest) return line[*lowest].x > line[*lowest - 1].x;
  const QPointF inhabited = scene.discs.empty() ? scene.camera.viewport().center() : scene.discs.back().centre;
  return cross(line.back() - line.front(), scene.camera.to_world(inhabited) - line.front()) >= 0;
}

std::string noun_for(const std::vector<Vec2>& corners) {
  const Vec2 along = direction(corners.back() - corners.front());
  if (corners.size() > 2) return "track";
  return along.x == 0 ? "wall" : (along.y == 0 ? "floor" : "ramp");
}

std::vector<Part> tracks_through(const Scene& scene, std::vector<Vec2> corners, bool is_closed) {
  for (Vec2& corner : corners) corner = tidy_point(scene, corner);
  if (is_closed) corners.back() = corners.front();
  if (!faces_left(scene, corners, is_closed)) std::ranges::reverse(corners);
  std::vector<Part> tracks;
  for (std::size_t first = 0, last = 1; last < corners.size(); ++last) {
    const Vec2 in = corners[last] - corners[last - 1];
    const Vec2 out = last + 1 < corners.size() ? corners[last + 1] - corners[last] : Vec2{};
    const bool wall_meets_floor = !is_closed && cross(in, out) > 0 && dot(in, out) == 0 && in.x * in.y == 0;
    if (last + 1 < corners.size() && !wall_meets_floor) continue;
    const std::vector<Vec2> part(corners.begin() + static_cast<std::ptrdiff_t>(first),
                                 corners.begin() + static_cast<std::ptrdiff_t>(last) + 1);
    Points points;
    for (const Vec2 corner : part) points.push_back(to_point(corner));
    tracks.push_back(Part(track_kind()).set(key::name, noun_for(part)).set(track_key::points, points));
    first = last;
  }
  return tracks;
}

Part arc_track(const Scene& scene, const LaidSegment& arc, bool is_closed) {
  using namespace track_key;
  const double quarter = arc.turn() * std::numbers::pi / 2;
  const double first = std::remainder(arc.from - quarter, 2 * std::numbers::pi);
  Part track(track_kind());
  track.set(arc_radius, arc.size);
  if (is_closed || std::abs(arc.to - arc.from) > 1.9 * std::numbers::pi)
    return track.set(key::name, "circle")
        .set(arc_center, to_point(snapped_point(scene, scene.camera.to_screen(arc.centre()))));
  const bool runs_its_way = faces_left(scene, outline_of({&arc, 1}), false);
  return track.set(key::name, "arc")
      .set(arc_center, to_point(tidy_point(scene, arc.centre())))
      .set(runs_its_way ? arc_from : arc_to, as_typed(first, dimension::angle))
      .set(runs_its_way ? arc_to : arc_from, as_typed(first + arc.to - arc.from, dimension::angle));
}

// Through a few points of each piece, so that it keeps the fitted shape and not the wobble.
Part spline_track(const Scene& scene, const StrokeLayout& layout) {
  std::vector<Vec2> knots{layout.segments.front().start};
  for (const LaidSegment& each : layout.segments) {
    const int count = std::max(1, static_cast<int>(std::round(std::abs(each.to - each.from) / 0.7)));
    for (int knot = 1; knot <= count; ++knot) knots.push_back(each.point_at(static_cast<double>(knot) / count));
  }
  if (layout.is_closed) knots.back() = knots.front();
  if (!faces_left(scene, knots, layout.is_closed)) std::ranges::reverse(knots);
  Points points;
  const double grain = round_down(1 / scene.camera.scale());
  for (const Vec2& knot : knots) {
    const bool is_an_end = &knot == &knots.front() || &knot == &knots.back();
    points.push_back(
        to_point(is_an_end ? tidy_point(scene, knot) : Vec2{snap_to(knot.x, grain), snap_to(knot.y, grain)}));
  }
  return Part(track_kind()).set(key::name, "curve").set(track_key::points, points).set(track_key::spline, true);
}

// It starts at its higher end, so that the first place at any height is on the way down.
Part segment_track(const Scene& scene, StrokeLayout layout) {
  std::vector<LaidSegment>& segments = layout.segments;
  if (segments.back().end().y > segments.front().start.y + 1 / scene.camera.scale()) {
    std::ranges::reverse(segments);
    const double turn = segments.front().to > 0 ? -std::numbers::pi : std::numbers::pi;
    for (LaidSegment& each : segments) each = {each.end(), each.to + turn, each.from + turn, each.size};
  }
  Part track = Part(track_kind()).set(key::name, "track");
  write_segments(track, segments, lowest_joint(segments));
  return faces_left(scene, outline_of(segments), layout.is_closed) ? track : track.set(track_key::flip, true);
}

std::pair<Vec2, Vec2> ends_of_line(const Scene& scene, const LaidSegment& line) {
  const QPointF first = on_screen(line.start);
  const QPointF last = on_screen(line.end());
  const std::optional<TrackSpot> start = track_spot_near(scene, first);
  const std::optional<TrackSpot> end = track_spot_near(scene, last);
  if (start && end) return {start->position, end->position};
  const std::optional<TrackSpot> joined = start ? start : end;
  const Vec2 held = joined ? joined->position : snapped_point(scene, first);
  const QPointF reach = end ? first - last : last - first;
  const Vec2 along = joined ? left_of(joined->normal) : Vec2{};
  // One that carries on from the end of another has no kink.
  if (joined && joined->is_corner && std::abs(cross(along, direction(in_world(reach)))) < 0.14)
    return {held, held + snap_to(dot(in_world(reach), along) / scene.camera.scale(), snap_step(scene.camera)) * along};
  return {held, snapped_ramp_end(scene, held, scene.camera.to_screen(held) + reach)};
}

class TrackDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  explicit TrackDrag(const DragStart& start) : start_(start), stroke_{start.from} {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    const auto line = line_of_stroke(scene, stroke_ << at);
    if (!line) return show_sketch(start_.view, stroke_, {}, SketchLook::Stroke);
    QPolygonF ends{scene.camera.to_screen(line->first), scene.camera.to_screen(line->second)};
    if (length_of(ends[0] - at) < length_of(ends[1] - at)) std::ranges::reverse(ends);
    show_sketch(start_.view, ends, line_text(scene, line->second - line->first));
  }

  std::optional<InputError> finish() override {
    const std::vector<Part> tracks = tracks_of_stroke(start_.view.current_scene(), stroke_);
    if (tracks.empty()) return InputError(tr("Drag from one end to the other.").toStdString());
    for (Part track : tracks) {
      if (auto refusal =
              add_and_select(start_.document, track.set(key::name, noun_name(start_.document.world(), track.name()))))
        return refusal;
    }
    return std::nullopt;
  }

 private:
  DragStart start_;
  QPolygonF stroke_;
};

}  // namespace

QString line_text(const Scene& scene, Vec2 line) {
  const double slope = qRadiansToDegrees(std::atan2(std::abs(line.y), std::abs(line.x)));
  return QCoreApplication::translate("Drag", "%1 at %2°").arg(length_text(scene, norm(line)), format_number(slope, 3));
}

std::optional<std::pair<Vec2, Vec2>> line_of_stroke(const Scene& scene, const QPolygonF& stroke) {
  const std::optional<LaidSegment> line = straight_stroke(with_y_up(stroke));
  return line ? std::optional(ends_of_line(scene, *line)) : std::nullopt;
}

std::vector<Part> tracks_of_stroke(const Scene& scene, const QPolygonF& stroke) {
  const StrokeShape shape = fit_stroke(with_y_up(stroke));
  if (shape.segments.empty()) return {};
  if (shape.kind == StrokeKind::Line) {
    const auto [from, to] = ends_of_line(scene, shape.segments.front());
    return from == to ? std::vector<Part>() : tracks_through(scene, {from, to}, false);
  }
  const StrokeLayout layout = lay_out(scene, shape);
  if (shape.kind == StrokeKind::Corners) return tracks_through(scene, outline_of(layout.segments), layout.is_closed);
  if (shape.kind == StrokeKind::Arc && layout.segments.size() == 1)
    return {arc_track(scene, layout.segments.front(), layout.is_closed)};
  // A spline's ends take no direction from outside.
  if (shape.kind == StrokeKind::Curve && !layout.joins_smoothly) return {spline_track(scene, layout)};
  return {segment_track(scene, layout)};
}

std::vector<Vec2> polygon_of_stroke(const Scene& scene, const QPolygonF& stroke) {
  const StrokeShape shape = fit_sides(with_y_up(stroke));
  if (shape.segments.size() < 2) return {};
  const StrokeLayout layout = lay_out(scene, shape);
  std::vector<Vec2> corners = outline_of(layout.segments);
  if (layout.is_closed) corners.pop_back();
  for (Vec2& corner : corners) corner = tidy_point(scene, corner);
  return corners;
}

std::unique_ptr<Drag> draw_track(const DragStart& start) { return std::make_unique<TrackDrag>(start); }

}  // namespace fb
