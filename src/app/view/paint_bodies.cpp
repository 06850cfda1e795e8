#include <QFontMetricsF>
#include <QPainter>

#include "app/style/label.h"
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"

namespace fb {
namespace {

QFont name_font() { return ui_font(12, QFont::Bold); }

// A planet seen from its surface is far too large for Qt to draw as an ellipse, and its edge is straight anyway.
void fill_huge_disc(QPainter& painter, const Disc& disc, const QRectF& view) {
  const double reach = 2 * length_of(view.center());
  const QPointF outward = unit_of(view.center() - disc.centre);
  const double to_edge = std::clamp(disc.radius - length_of(view.center() - disc.centre), -reach, reach);
  const QPointF edge = view.center() + to_edge * outward;
  const QPointF side = reach * turned_left(outward);
  const QPointF depth = -2 * reach * outward;
  painter.drawPolygon(QPolygonF{edge - side, edge + side, edge + side + depth, edge - side + depth});
}

void paint_halo(QPainter& painter, const Disc& disc, const QColor& color) {
  painter.setPen(round_pen(translucent(color, 0.6), 2));
  painter.setBrush(translucent(color, 0.1));
  painter.drawEllipse(disc.centre, disc.radius + 8, disc.radius + 8);
}

void paint_body(QPainter& painter, const Scene& scene, std::size_t index) {
  const Disc& disc = scene.discs[index];
  const Part& body = scene.world.bodies[index];
  const QColor color = body_color(scene.world, index);
  if (disc.radius > 1e6) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    fill_huge_disc(painter, disc, scene.camera.viewport());
    return;
  }
  const PartRef ref{Section::Bodies, index};
  if (scene.is_selected(index) || scene.is_culprit(ref)) paint_halo(painter, disc, part_color(scene, ref, color));
  if (body.get(body_key::pulley)) {
    paint_wheel(painter, disc, theme().ink);
    return;
  }
  painter.setPen(moves_freely(body) ? QPen(Qt::NoPen) : round_pen(theme().ink, 2 * scene.marker_scale));
  painter.setBrush(color);
  painter.drawEllipse(disc.centre, disc.radius, disc.radius);
  if (!name_fits_inside(scene, index)) return;
  painter.setFont(name_font());
  painter.setPen(qGray(color.rgb()) > 190 ? Qt::black : Qt::white);
  painter.drawText(QRectF(disc.centre - QPointF(100, 20), QSizeF(200, 40)), Qt::AlignCenter, to_qt(body.name()));
}

}  // namespace

QColor part_color(const Scene& scene, PartRef part, const QColor& usual) {
  if (scene.is_culprit(part)) return theme().danger;
  return scene.selection == part ? theme().accent : usual;
}

void paint_wheel(QPainter& painter, const Disc& wheel, const QColor& color) {
  painter.setPen(round_pen(color, std::min(2.5, wheel.radius / 5)));
  painter.setBrush(theme().surface);
  painter.drawEllipse(wheel.centre, wheel.radius, wheel.radius);
  painter.setBrush(color);
  painter.drawEllipse(wheel.centre, wheel.radius / 7, wheel.radius / 7);
}

bool name_fits_inside(const Scene& scene, std::size_t body) {
  const double radius = scene.discs[body].radius;
  if (radius < 9 || scene.marker_scale < 1) return false;
  return QFontMetricsF(name_font()).horizontalAdvance(to_qt(scene.world.bodies[body].name())) <
         std::min(190.0, 2 * radius - 6);
}

void paint_bodies(QPainter& painter, const Scene& scene) {
  for (std::size_t index = 0; index < scene.discs.size(); ++index) {
    if (scene.is_in_view(scene.discs[index])) paint_body(painter, scene, index);
  }
}

}  // namespace fb
