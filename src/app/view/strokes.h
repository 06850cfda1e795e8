#pragma once

#include <QLineF>
#include <QPainter>
#include <QPen>
#include <optional>

// Small pieces of drawing that the layers share.
namespace fb {

QPen round_pen(const QColor& color, double width, Qt::PenStyle style = Qt::SolidLine);

/// The part of a line inside `box`. Qt's rasteriser is slow or wrong with points far outside the picture.
std::optional<QLineF> clip_line(const QLineF& line, const QRectF& box);

/// Draws what lies in or near `view`, in short runs: one long antialiased polyline is many times slower.
void draw_polyline(QPainter& painter, const QPolygonF& points, const QRectF& view);

enum class ArrowHead { Solid, Open };
void draw_arrow(QPainter& painter, const QLineF& line, const QPen& pen, ArrowHead head);

double distance_to_line(QPointF point, const QLineF& line);

}  // namespace fb
