#include "app/view/plot_canvas.h"

#include "app/view/strokes.h"

namespace fb {

void draw_plot_lines(QPainter& painter, const std::vector<PlotLine>& lines, const QRectF& area) {
  const QTransform to_pixels(area.width(), 0, 0, -area.height(), area.left(), area.bottom());
  painter.save();
  painter.setClipRect(area.toAlignedRect());
  for (const PlotLine& line : lines) {
    painter.setPen(line.pen);
    draw_polyline(painter, to_pixels.map(QPolygonF(line.points)), area);
  }
  painter.restore();
}

}  // namespace fb
