#include "app/view/annotations.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QtMath>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr double protractor_radius = 44;
constexpr QMarginsF note_padding(9, 6, 9, 6);
constexpr int note_flags = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;

QString note_text(const Part& note) { return to_qt(note.get(key::text)).left(400); }

/// Anticlockwise from the first arm to the second, in degrees.
double opening_of(const QPolygonF& ends) {
  return AngleMark{{}, in_world(ends[0] - ends[1]), in_world(ends[2] - ends[1])}.degrees();
}

void paint_ruler(QPainter& painter, const Scene& scene, const QPolygonF& ends) {
  draw_polyline(painter, ends, scene.camera.viewport());
  const QPointF across = 7 * turned_left(unit_of(ends[1] - ends[0]));
  for (const QPointF end : ends) {
    if (scene.is_in_view({end, 0})) painter.drawLine(end - across, end + across);
  }
}

void paint_protractor(QPainter& painter, const Scene& scene, const QPolygonF& ends) {
  const QPointF corner(protractor_radius, protractor_radius);
  if (scene.is_in_view({ends[1], protractor_radius}))
    painter.drawArc(QRectF(ends[1] - corner, ends[1] + corner), qRound(16 * QLineF(ends[1], ends[0]).angle()),
                    qRound(16 * opening_of(ends)));
  painter.setPen(round_pen(painter.pen().color(), 1.2, Qt::DashLine));
  draw_polyline(painter, ends, scene.camera.viewport());
}

void paint_target(QPainter& painter, const Scene& scene, QPointF at, const QColor& color) {
  painter.setPen(round_pen(color, 2 * scene.marker_scale));
  painter.setBrush(translucent(color, 0.1));
  for (const double radius : {14.0, 7.5, 1.0})
    painter.drawEllipse(at, radius * scene.marker_scale, radius * scene.marker_scale);
}

void paint_note(QPainter& painter, const Scene& scene, std::size_t index, QPointF at) {
  const QRectF box = note_box(scene, index);
  painter.setPen(round_pen(painter.pen().color(), 1));
  painter.drawLine(at, box.bottomLeft() + QPointF(4, -4));
  painter.setBrush(scene.colors.surface);
  painter.drawRoundedRect(box, 8, 8);
  painter.setFont(ui_font(13));
  painter.setPen(scene.colors.text);
  painter.drawText(box.marginsRemoved(note_padding), note_flags, note_text(scene.world.annotations[index]));
}

}  // namespace

QPolygonF ends_on_screen(const Scene& scene, std::size_t annotation) {
  QPolygonF ends;
  for (const End& end : ends_of(scene.world.annotations[annotation]))
    ends << scene.camera.to_screen(scene.place_of(end));
  return ends;
}

QRectF note_box(const Scene& scene, std::size_t annotation) {
  const Part& note = scene.world.annotations[annotation];
  if (&note.kind() != &note_kind() || scene.marker_scale < 0.6) return {};
  QRectF box = QFontMetricsF(ui_font(13))
                   .boundingRect({0, 0, 220, 0}, note_flags, note_text(note))
                   .marginsAdded(note_padding + QMarginsF(0, 0, 1, 0));
  box.moveBottomLeft(ends_on_screen(scene, annotation).front() + QPointF(16, -20));
  return box;
}

MeasuredLabel measured_label(const Scene& scene, std::size_t annotation) {
  const QPolygonF ends = ends_on_screen(scene, annotation);
  if (scene.withholds(ends.size() == 3 ? dimension::angle : dimension::length)) return {};
  if (ends.size() == 3) {
    const QLineF middle = QLineF::fromPolar(protractor_radius, QLineF(ends[1], ends[0]).angle() + opening_of(ends) / 2);
    return {with_unit(format_number(std::round(10 * std::abs(opening_of(ends))) / 10), "°"), ends[1] + middle.p2(),
            middle.p2()};
  }
  if (ends.size() != 2) return {};
  const QPointF across = turned_left(ends[1] - ends[0]);
  return {format_quantity(length_of(ends[1] - ends[0]) / scene.camera.scale(),
                          unit_text(dimension::length, scene.world.units()), 3),
          (ends[0] + ends[1]) / 2, across.y() > 0 ? -across : across};
}

void paint_annotations(QPainter& painter, const Scene& scene) {
  for (std::size_t index = 0; index < scene.world.annotations.size(); ++index) {
    const PartRef ref{Section::Annotations, index};
    const Descriptor* kind = &scene.world.annotations[index].kind();
    const QPolygonF ends = ends_on_screen(scene, index);
    painter.setPen(round_pen(part_color(scene, ref, scene.colors.muted), 1.5 * scene.marker_scale));
    if (kind == &ruler_kind()) paint_ruler(painter, scene, ends);
    if (kind == &protractor_kind()) paint_protractor(painter, scene, ends);
    if (!scene.is_in_view({ends.front(), 240})) continue;
    if (kind == &target_kind()) paint_target(painter, scene, ends.front(), part_color(scene, ref, scene.colors.danger));
    if (!note_box(scene, index).isEmpty()) paint_note(painter, scene, index, ends.front());
  }
}

}  // namespace fb
