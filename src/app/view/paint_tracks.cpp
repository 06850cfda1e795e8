#include <QPainter>

#include <algorithm>
#include <iterator>

#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "engine/observe/track_shape.h"

namespace fb {
namespace {

constexpr double ground_depth = 16;

QRectF around_view(const Scene& scene) { return scene.camera.viewport().adjusted(-60, -60, 60, 60); }

// Adds a corner wherever the line crosses an edge of `box`, so that moving the corners into the box keeps the shape.
QPolygonF pressed_into(const QPolygonF& line, const QRectF& box) {
  const auto press = [&](QPointF point) {
    return QPointF(std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom()));
  };
  QPolygonF pressed{press(line.front())};
  for (qsizetype index = 1; index < line.size(); ++index) {
    if (const auto inside = clip_line({line[index - 1], line[index]}, box)) pressed << inside->p1() << inside->p2();
    pressed << press(line[index]);
  }
  return pressed;
}

// Whether nothing could get under it from the side: each end comes down to its lowest level, or is out of sight.
bool is_shut_at_both_ends(const QPolygonF& line, const QRectF& box) {
  const double bottom = line.boundingRect().bottom();
  return (line.front().x() < box.left() + 60 || line.front().y() > bottom - 1) &&
         (line.back().x() > box.right() - 60 || line.back().y() > bottom - 1);
}

// Ground that never overhangs is solid down to just below its lowest point, or all the way if it has no end in sight.
void shade_below(QPainter& painter, const QPolygonF& line, const QRectF& box, double depth) {
  QPolygonF solid = pressed_into(line, box);
  const bool endless = solid.front().x() < box.left() + 60 && solid.back().x() > box.right() - 60;
  const double bottom = endless ? box.bottom() : solid.boundingRect().bottom() + depth;
  solid << QPointF(solid.back().x(), bottom) << QPointF(solid.front().x(), bottom);
  painter.drawPolygon(solid);
}

void shade_band_behind(QPainter& painter, const QPolygonF& line, const QRectF& box, double depth) {
  painter.setPen(round_pen(painter.brush().color(), 1));
  std::optional<QPointF> earlier_back;
  for (qsizetype index = 1; index < line.size(); ++index) {
    const std::optional<QLineF> piece = clip_line({line[index - 1], line[index]}, box);
    if (!piece || piece->length() == 0) continue;
    const QPointF back = -depth * turned_left(unit_of(piece->p2() - piece->p1()));
    if (earlier_back && piece->p1() == line[index - 1]) {
      painter.drawPolygon(QPolygonF{piece->p1(), piece->p1() + *earlier_back, piece->p1() + back});
    }
    painter.drawPolygon(QPolygonF{piece->p1(), piece->p2(), piece->p2() + back, piece->p1() + back});
    earlier_back = back;
  }
}

double anticlockwise_area(const QPolygonF& loop) {
  double twice = 0;
  for (qsizetype index = 1; index < loop.size(); ++index)
    twice += cross(in_world(loop[index - 1]), in_world(loop[index]));
  return twice / 2;
}

void shade_back(QPainter& painter, const QPolygonF& line, const QRectF& box, double depth) {
  painter.setPen(Qt::NoPen);
  const bool closed = line.isClosed();
  if (closed && anticlockwise_area(line) < 0) {
    painter.drawPolygon(pressed_into(line, box));
  } else if (line.back().x() > line.front().x() + 1 && is_shut_at_both_ends(line, box) &&
             std::ranges::is_sorted(line, [](QPointF a, QPointF b) { return a.x() < b.x() - 1e-3; })) {
    shade_below(painter, line, box, depth);
  } else {
    shade_band_behind(painter, line, box, depth);
  }
}

}  // namespace

std::vector<QPolygonF> track_on_screen(const Scene& scene, std::size_t track) {
  const double pixel = 1 / scene.camera.scale();
  std::vector<QPolygonF> pieces;
  const TrackPose pose(scene.system, track, scene.snapshot);
  const auto [low, high] = scene.camera.visible().grown(60 * pixel);
  Box view;
  for (const Vec2 corner : {low, high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}) view.include(pose.drawn(corner));
  for (const auto& outline : track_outline(scene.system, track, view, pixel / 5)) {
    QPolygonF piece;
    for (const Vec2 point : outline) piece << scene.camera.to_screen(pose.placed(point));
    if (piece.size() > 1) pieces.push_back(piece);
  }
  return pieces;
}

std::vector<QPolygonF> tracks_on_screen(const Scene& scene) {
  std::vector<QPolygonF> pieces;
  for (std::size_t track = 0; track < scene.world.tracks.size(); ++track) {
    std::ranges::move(track_on_screen(scene, track), std::back_inserter(pieces));
  }
  return pieces;
}

void paint_tracks(QPainter& painter, const Scene& scene, Tracks which) {
  std::vector<std::vector<QPolygonF>> tracks;
  for (std::size_t track = 0; track < scene.world.tracks.size(); ++track) {
    const bool is_wanted = scene.world.tracks[track].has(track_key::carrier) == (which == Tracks::Carried);
    tracks.push_back(is_wanted ? track_on_screen(scene, track) : std::vector<QPolygonF>());
    if (is_wire(scene.world.tracks[track])) continue;
    painter.setBrush(scene.colors.ground);
    for (const QPolygonF& piece : tracks.back())
      shade_back(painter, piece, around_view(scene), ground_depth * scene.marker_scale);
  }
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    const PartRef ref{Section::Tracks, track};
    painter.setPen(round_pen(part_color(scene, ref, scene.colors.ink),
                             scene.marker_scale * (is_wire(scene.world.tracks[track]) ? 2.2 : 3)));
    for (const QPolygonF& piece : tracks[track]) draw_polyline(painter, piece, scene.camera.viewport());
  }
}

}  // namespace fb
