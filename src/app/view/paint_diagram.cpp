#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/angles.h"
#include "app/view/annotations.h"
#include "app/view/diagram.h"
#include "app/view/label_placer.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "app/view/tags.h"

namespace fb {
namespace {

constexpr std::size_t most_bodies_named = 6;

struct Caption {
  QString text;
  QColor color;
  QPointF anchor;
  QPointF heading;
  double gap = 0;
};

// A haze of canvas behind the words keeps them readable over trails and tracks.
void write(QPainter& painter, const Scene& scene, LabelPlacer& placer, const Caption& caption) {
  const QSizeF size(QFontMetricsF(painter.font()).horizontalAdvance(caption.text) + 6, 17);
  const std::optional<QRectF> box = placer.place(size, caption.anchor, caption.heading, caption.gap);
  if (!box) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(translucent(scene.colors.canvas, 0.6));
  painter.drawRoundedRect(*box, 5, 5);
  painter.setPen(caption.color);
  painter.drawText(*box, Qt::AlignCenter | Qt::TextDontClip, caption.text);
}

// A pulley with mass has a different tension on each side. These are the ones that no arrow shows.
void label_rope_stretches(QPainter& painter, const Scene& scene, const std::vector<Arrow>& arrows,
                          LabelPlacer& placer) {
  for (const LinkState& link : scene.snapshot.links) {
    if (link.stretches.size() < 2) continue;
    for (std::size_t i = 0; i < link.stretches.size(); ++i) {
      const RopeStretch& stretch = link.stretches[i];
      const QPointF middle = scene.camera.to_screen(stretch.middle);
      const QString value =
          with_unit(format_digits(stretch.tension, 3), unit_text(dimension::force, scene.world.units()));
      const QString text = stretch_name(i) + u' ' + value;
      if (std::ranges::count(arrows, text, &Arrow::label) > 0) continue;
      write(painter, scene, placer,
            {text, scene.looks.legible(force_color(ForceKind::Tension)), middle,
             middle - scene.camera.to_screen(link.points[link.points.size() / 2]), 10});
    }
  }
}

// Two slanted strokes with a gap between them, as on a broken axis.
void paint_break(QPainter& painter, const Scene& scene, const Arrow& arrow) {
  const QPointF along = unit_of(arrow.line.p2() - arrow.line.p1());
  const QPointF slant = 7 * turned_left(along) + 3 * along;
  const QLineF stroke(arrow.line.center() - slant, arrow.line.center() + slant);
  painter.setPen(QPen(scene.colors.canvas, 6, Qt::SolidLine, Qt::FlatCap));
  painter.drawLine(stroke);
  painter.setPen(round_pen(arrow.color, 2));
  for (const double side : {-3.5, 3.5}) painter.drawLine(stroke.translated(side * along));
}

QString position_text(const Scene& scene, std::size_t body) {
  const Vec2 position = scene.snapshot.bodies[body].position;
  const auto text = [&](double value) { return format_number(without_noise(value, 1000 / scene.camera.scale())); };
  return with_unit(QStringLiteral("(%1, %2)").arg(text(position.x), text(position.y)),
                   unit_text(dimension::length, scene.world.units()));
}

QString body_caption(const Scene& scene, std::size_t body, bool has_tag) {
  const Part& part = scene.world.bodies[body];
  const bool wants_name = !has_tag && (scene.is_selected(body) || !scene.looks.bodies[body].pulley);
  QStringList words;
  if (wants_name && !name_fits_inside(scene, body)) words << to_qt(part.name());
  if (scene.is_selected(body) && scene.editable) words << position_text(scene, body);
  return words.join(u' ');
}

}  // namespace

void paint_arrows(QPainter& painter, const Scene& scene) {
  std::vector<Arrow> arrows = arrows_in(scene);
  const double weight = std::min(scene.marker_scale, 1.5);
  // A velocity often lies along a force, and must not hide it.
  std::ranges::stable_sort(arrows, {}, [](const Arrow& arrow) { return arrow.kind != ArrowKind::Velocity; });
  for (const Arrow& arrow : arrows) {
    if (arrow.lit) {
      painter.setPen(round_pen(translucent(arrow.color, 0.25), 18));
      painter.drawLine(arrow.line);
    }
    if (has_handle(scene, arrow)) {
      painter.setPen(round_pen(translucent(scene.colors.accent, 0.7), 1.5));
      painter.setBrush(translucent(scene.colors.accent, 0.14));
      painter.drawEllipse(arrow.line.p2(), velocity_handle_radius, velocity_handle_radius);
    }
    if (arrow.kind == ArrowKind::Component) {
      draw_arrow(painter, arrow.line, round_pen(translucent(arrow.color, 0.8), 1.5 * weight, Qt::DashLine),
                 ArrowHead::Open);
      continue;
    }
    if (arrow.kind == ArrowKind::Torque) {
      painter.setPen(round_pen(arrow.color, weight * 3.2));
      painter.drawPolyline(arrow.arc);
    }
    const bool is_force =
        arrow.kind == ArrowKind::Torque || arrow.kind == ArrowKind::Force || arrow.kind == ArrowKind::NetForce;
    const Qt::PenStyle style = arrow.kind == ArrowKind::NetForce ? Qt::DotLine : Qt::SolidLine;
    draw_arrow(painter, arrow.line, round_pen(arrow.color, weight * (is_force ? 3.2 : 1.8), style),
               is_force ? ArrowHead::Solid : ArrowHead::Open);
    if (arrow.is_broken) paint_break(painter, scene, arrow);
  }
}

void paint_labels(QPainter& painter, const Scene& scene, const std::vector<QRectF>& covered,
                  const std::vector<QPolygonF>& tracks) {
  std::vector<Arrow> arrows = arrows_in(scene);
  // In a fixed order labels keep their places from frame to frame, and the selected body's come first.
  std::ranges::stable_sort(arrows, {}, [&](const Arrow& arrow) {
    return std::tuple(!scene.is_selected(arrow.body), arrow.body, arrow.kind, arrow.color.rgb());
  });
  LabelPlacer placer = placer_for(scene, arrows, covered, tracks);
  const std::vector<Tag> tags = place_tags(scene, placer);
  for (const Tag& tag : tags) paint_tag(painter, scene, tag);
  const bool has_dimensions = !tags.empty() && tags.front().dimension;
  const QFont bold = ui_font(13, QFont::DemiBold);
  const QFont slight = ui_font(12, QFont::Medium);
  painter.setFont(bold);
  for (const AngleMark& angle : scene.angles) {
    if (const std::optional<QLineF> middle = middle_of_arc(scene, angle);
        middle && (angle.with_rays || !has_dimensions)) {
      write(painter, scene, placer, {angle.label(), angle.color, middle->p2(), middle->p2() - middle->p1(), 4});
    }
  }
  for (std::size_t index = 0; index < scene.world.annotations.size(); ++index) {
    if (const MeasuredLabel label = measured_label(scene, index); !label.text.isEmpty())
      write(painter, scene, placer,
            {label.text, part_color(scene, {Section::Annotations, index}, scene.colors.text), label.anchor,
             label.heading, 5});
  }
  for (const Arrow& arrow : arrows) {
    painter.setFont(arrow.kind == ArrowKind::Component ? slight : bold);
    const double gap = has_handle(scene, arrow) ? velocity_handle_radius + 3 : 9;
    write(painter, scene, placer, {arrow.label, arrow.color, arrow.line.p2(), arrow.line.p2() - arrow.line.p1(), gap});
  }
  painter.setFont(slight);
  label_rope_stretches(painter, scene, arrows, placer);
  for (std::size_t body = 0; body < scene.discs.size(); ++body) {
    if (scene.discs.size() > most_bodies_named && !scene.is_selected(body)) continue;
    const Disc& disc = scene.discs[body];
    const QString text =
        body_caption(scene, body, std::ranges::count(tags, PartRef{Section::Bodies, body}, &Tag::part) > 0);
    const double gap = disc.radius + (scene.is_selected(body) ? 11 : 4);
    if (!text.isEmpty() && scene.is_in_view(disc))
      write(painter, scene, placer, {text, scene.colors.muted, disc.centre, {-1, -1}, gap});
  }
}

}  // namespace fb
