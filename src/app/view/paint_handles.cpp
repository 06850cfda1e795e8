#include <QCoreApplication>
#include <QPainter>
#include <QtMath>
#include <algorithm>

#include "app/view/painters.h"
#include "app/view/strokes.h"

namespace fb {
namespace {

void paint_grip(QPainter& painter, const Scene& scene, QPointF at) {
  if (scene.is_in_view({at, 0})) painter.drawRoundedRect(QRectF(at - QPointF(6, 6), QSizeF(12, 12)), 3, 3);
}

void paint_knob(QPainter& painter, QPointF at, QChar symbol) {
  painter.drawEllipse(at, 11, 11);
  painter.setFont(ui_font(13, QFont::DemiBold));
  painter.drawText(QRectF(at - QPointF(11, 12), QSizeF(22, 22)), Qt::AlignCenter, symbol);
}

}  // namespace

void paint_zero_line(QPainter& painter, const Scene& scene) {
  if (!scene.zero_tab()) return;
  const QRectF tab = scene.zero_tab().value_or(QRectF());
  const QColor color = scene.looks.legible(energy_color(EnergyKind::Potential));
  painter.setPen(QPen(translucent(color, 0.35), 1, Qt::DashLine));
  painter.drawLine(QPointF(0, tab.center().y()), QPointF(tab.left(), tab.center().y()));
  painter.setPen(round_pen(color, 1));
  painter.setBrush(scene.colors.surface);
  painter.drawRoundedRect(tab, 10, 10);
  painter.setFont(ui_font(11, QFont::Medium));
  painter.drawText(tab, Qt::AlignCenter, QCoreApplication::translate("Diagram", "U = 0"));
}

void paint_handles(QPainter& painter, const Scene& scene) {
  const QPen pen = round_pen(scene.colors.accent, 2);
  painter.setPen(pen);
  painter.setBrush(scene.colors.surface);
  for (const QPointF corner : scene.corners()) paint_grip(painter, scene, corner);
  const std::optional<ShapeHandles> handles = scene.shape_handles();
  if (!handles) return;
  const QPointF corner(handles->orbit, handles->orbit);
  painter.drawArc(QRectF(handles->centre - corner, handles->centre + corner), 16 * 45,
                  qRound(16 * qRadiansToDegrees(handles->spin_sweep)));
  painter.setPen(round_pen(translucent(scene.colors.accent, 0.5), 1, Qt::DotLine));
  painter.drawLine(handles->centre, handles->turn);
  painter.setPen(pen);
  if (handles->size) paint_grip(painter, scene, *handles->size);
  paint_knob(painter, handles->turn, u'θ');
  if (handles->spin) paint_knob(painter, *handles->spin, u'ω');
}

void paint_callout(QPainter& painter, const Scene& scene, QPointF point, const QString& words) {
  if (words.isEmpty()) return;
  painter.setFont(ui_font(14, QFont::DemiBold));
  QRectF plate(QPointF(), painter.fontMetrics().size(0, words) + QSize(22, 11));
  plate.moveCenter(point - QPointF(0, 42 + plate.height() / 2));
  const QRectF room = scene.camera.viewport().adjusted(4, 4, -4, -4);
  plate.moveTo(std::max(room.left(), std::min(plate.left(), room.right() - plate.width())),
               plate.top() < room.top() ? point.y() + 42 : plate.top());
  painter.setPen(scene.colors.accent);
  painter.setBrush(scene.colors.surface);
  painter.drawRoundedRect(plate, 14, 14);
  painter.drawText(plate, Qt::AlignCenter, words);
}

}  // namespace fb
