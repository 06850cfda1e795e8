#include "app/view/strokes.h"

#include <QPaintEngine>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/view/camera.h"

namespace fb {
namespace {

constexpr qsizetype most_points_stroked = 80;  // fewer than in the shortest coil

// Qt has a shortcut for separate lines with square ends, several times quicker than any polyline. The ends overlap,
// which shows only in a wide or translucent line. Those of dashes need not.
bool can_draw_as_pieces(const QPainter& painter) {
  const QPen& pen = painter.pen();
  const bool hides_overlaps = pen.style() == Qt::SolidLine && pen.color().alpha() == 255 && painter.opacity() == 1;
  return (hides_overlaps || pen.style() == Qt::DashLine) && !pen.isCosmetic() && pen.widthF() <= 3 &&
         painter.paintEngine()->type() == QPaintEngine::Raster;
}

QList<QLineF> dashes_along(const QList<QLineF>& pieces, double dash, double period) {
  QList<QLineF> dashes;
  double phase = 0;
  for (const QLineF& piece : pieces) {
    const double length = piece.length();
    for (int index = 0; index * period - phase < length && length > 0; ++index) {
      const double from = index * period - phase;
      if (from + dash > 0)
        dashes << QLineF(piece.pointAt(std::max(from / length, 0.0)),
                         piece.pointAt(std::min((from + dash) / length, 1.0)));
    }
    phase = std::fmod(phase + length, period);
  }
  return dashes;
}

void draw_as_pieces(QPainter& painter, const QPolygonF& points, const QRectF& box) {
  QList<QLineF> pieces;
  for (qsizetype index = 1; index < points.size(); ++index) {
    if (const std::optional<QLineF> piece = clip_line({points[index - 1], points[index]}, box)) pieces << *piece;
  }
  const QPen pen = painter.pen();
  const bool is_dashed = pen.style() == Qt::DashLine;
  painter.setPen(QPen(pen.color(), pen.widthF(), Qt::SolidLine, is_dashed ? Qt::FlatCap : Qt::SquareCap));
  painter.drawLines(is_dashed ? dashes_along(pieces, 4 * pen.widthF(), 6 * pen.widthF()) : pieces);
  painter.setPen(pen);
}

}  // namespace

QPen round_pen(const QColor& color, double width, Qt::PenStyle style) {
  return {color, width, style, Qt::RoundCap, Qt::RoundJoin};
}

// Liang and Barsky: each edge of the box bounds the fraction along the line from one side.
std::optional<QLineF> clip_line(const QLineF& line, const QRectF& box) {
  if (!is_finite(in_world(line.p2() - line.p1()))) return std::nullopt;
  double enter = 0;
  double leave = 1;
  for (const auto& [outward, room] :
       std::array{std::pair{-line.dx(), line.x1() - box.left()}, std::pair{line.dx(), box.right() - line.x1()},
                  std::pair{-line.dy(), line.y1() - box.top()}, std::pair{line.dy(), box.bottom() - line.y1()}}) {
    if (outward == 0 && room < 0) return std::nullopt;
    if (outward < 0) enter = std::max(enter, room / outward);
    if (outward > 0) leave = std::min(leave, room / outward);
  }
  if (enter > leave) return std::nullopt;
  return QLineF(line.pointAt(enter), leave == 1 ? line.p2() : line.pointAt(leave));
}

void draw_polyline(QPainter& painter, const QPolygonF& points, const QRectF& view) {
  const qsizetype longest_run = painter.pen().style() == Qt::SolidLine && !painter.pen().isCosmetic() ? 32 : 1024;
  const QRectF box = view.adjusted(-40, -40, 40, 40);
  if (points.size() > most_points_stroked && can_draw_as_pieces(painter)) {
    draw_as_pieces(painter, points, box);
    return;
  }
  QPolygonF run;
  for (qsizetype index = 1; index < points.size(); ++index) {
    const std::optional<QLineF> piece = clip_line({points[index - 1], points[index]}, box);
    if (!piece) continue;
    if (run.isEmpty() || run.back() != piece->p1() || run.size() >= longest_run) {
      painter.drawPolyline(run);
      run = {piece->p1()};
    }
    run << piece->p2();
  }
  painter.drawPolyline(run);
}

void draw_arrow(QPainter& painter, const QLineF& line, const QPen& pen, ArrowHead head) {
  const double head_length = std::min(line.length(), 5 + 2.8 * pen.widthF());
  const QPointF along = unit_of(line.p2() - line.p1());
  const QPointF base = line.p2() - head_length * along;
  const QPointF side = 0.5 * head_length * turned_left(along);
  const QPolygonF outline{base + side, line.p2(), base - side};
  painter.setPen(pen);
  painter.drawLine(line.p1(), head == ArrowHead::Solid ? base : line.p2());
  if (head == ArrowHead::Solid) {
    painter.setPen(round_pen(pen.color(), 1));
    painter.setBrush(pen.color());
    painter.drawPolygon(outline);
  } else {
    painter.setPen(round_pen(pen.color(), pen.widthF()));
    painter.drawPolyline(outline);
  }
}

double distance_to_line(QPointF point, const QLineF& line) {
  const Vec2 along = in_world(line.p2() - line.p1());
  const Vec2 offset = in_world(point - line.p1());
  const double fraction = along == Vec2{} ? 0 : std::clamp(dot(offset, along) / dot(along, along), 0.0, 1.0);
  return norm(offset - fraction * along);
}

}  // namespace fb
