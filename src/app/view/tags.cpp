#include "app/view/tags.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QtMath>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/view/annotations.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "engine/core/system.h"

namespace fb {
namespace {

constexpr std::size_t most_obstacles = 100;
constexpr std::size_t most_bodies_with_masses = 6;

QFont font_of(const Tag& tag) { return tag.dimension ? ui_font(13, QFont::DemiBold) : ui_font(12, QFont::Medium); }

QString dimension_text(const Scene& scene, const TrackDimension& dimension) {
  const QString value = dimension.measure == TrackMeasure::Slope
                            ? format_quantity(qRadiansToDegrees(dimension.value), "°", 3)
                            : format_quantity(dimension.value, unit_text(dimension::length, scene.world.units()), 3);
  if (!dimension.parameter.empty()) return to_qt(dimension.parameter) + QStringLiteral(" = ") + value;
  return dimension.measure == TrackMeasure::Radius ? QStringLiteral("r = ") + value : value;
}

QString mass_text(const Scene& scene, std::size_t body) {
  const QString mass =
      format_quantity(scene.snapshot.bodies[body].mass, unit_text(dimension::mass, scene.world.units()), 3);
  return name_fits_inside(scene, body) ? mass : to_qt(scene.world.bodies[body].name()) + QStringLiteral(" · ") + mass;
}

void avoid_round(LabelPlacer& placer, QPointF centre, double reach) {
  placer.avoid(QRectF(centre - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach)));
}

void avoid_handles(const Scene& scene, LabelPlacer& placer) {
  for (const QPointF corner : scene.corners()) avoid_round(placer, corner, 12);
  if (const std::optional<QRectF> tab = scene.zero_tab()) placer.avoid(*tab);
  if (const std::optional<ShapeHandles> handles = scene.shape_handles()) {
    for (const QPointF knob :
         {handles->turn, handles->spin.value_or(handles->turn), handles->size.value_or(handles->turn)})
      avoid_round(placer, knob, 12);
  }
  for (std::size_t index = 0; index < scene.world.annotations.size(); ++index) {
    const QPolygonF ends = ends_on_screen(scene, index);
    ends.size() > 1 ? placer.avoid(ends) : avoid_round(placer, ends.front(), 14);
    placer.avoid(note_box(scene, index));
  }
}

}  // namespace

bool has_handle(const Scene& scene, const Arrow& arrow) {
  return arrow.kind == ArrowKind::Velocity && scene.editable && scene.looks.bodies[arrow.body].free;
}

LabelPlacer placer_for(const Scene& scene, const std::vector<Arrow>& arrows, const std::vector<QRectF>& covered,
                       const std::vector<QPolygonF>& tracks) {
  LabelPlacer placer(scene.camera.viewport().adjusted(4, 4, -4, -22));
  for (const QRectF& box : covered) placer.avoid(box);
  for (const QPolygonF& track : tracks) placer.avoid(track);
  avoid_handles(scene, placer);
  for (const Arrow& arrow : arrows) {
    placer.avoid(arrow.arc + QPolygonF{arrow.line.p1(), arrow.line.p2()});
    avoid_round(placer, arrow.line.p2(), has_handle(scene, arrow) ? 0.85 * velocity_handle_radius : 5);
  }
  if (scene.discs.size() + scene.snapshot.links.size() > most_obstacles) return placer;
  for (const Disc& disc : scene.discs) {
    if (disc.radius < 80) avoid_round(placer, disc.centre, 0.85 * disc.radius);
  }
  for (std::size_t body = 0; body < scene.discs.size(); ++body) {
    if (const QPolygonF outline = scene.outline_of(body); !outline.empty())
      placer.avoid(outline + QPolygonF{outline.front()});
  }
  for (const LinkState& link : scene.snapshot.links) placer.avoid(scene.route_of(link));
  return placer;
}

std::vector<Tag> place_tags(const Scene& scene, LabelPlacer& placer) {
  std::vector<Tag> tags;
  const auto place = [&](Tag tag, QPointF anchor, QPointF heading, double gap) {
    const double text = QFontMetricsF(font_of(tag)).horizontalAdvance(tag.text);
    const std::optional<QRectF> box =
        placer.place(tag.dimension ? QSizeF(text + 22, 28) : QSizeF(text + 10, 19), anchor, heading, gap);
    tag.box = box.value_or(QRectF());
    if (box) tags.push_back(std::move(tag));
  };
  if (scene.editable && scene.selection && scene.selection->section == Section::Tracks) {
    for (const TrackDimension& dimension : dimensions_of(scene.world, scene.selection->index))
      place({*scene.selection, dimension, dimension_text(scene, dimension)}, scene.camera.to_screen(dimension.at),
            on_screen(dimension.outward), 14);
  }
  for (std::size_t body = 0; body < scene.discs.size() && scene.discs.size() <= most_bodies_with_masses; ++body) {
    if (!scene.looks.bodies[body].free || scene.withholds(dimension::mass) || !scene.is_in_view(scene.discs[body]))
      continue;
    const double reach = scene.has_shape(body) ? std::min(scene.system.nodes[body].reach * scene.camera.scale(),
                                                          std::max(40.0, scene.discs[body].radius))
                                               : scene.discs[body].radius;
    place({{Section::Bodies, body}, std::nullopt, mass_text(scene, body)}, scene.discs[body].centre, {-1, -1},
          reach + 9);
  }
  return tags;
}

void paint_tag(QPainter& painter, const Scene& scene, const Tag& tag) {
  const bool invites = scene.editable && (tag.dimension || scene.selection == tag.part);
  painter.setPen(invites ? QPen(scene.colors.accent) : QPen(Qt::NoPen));
  painter.setBrush(invites ? scene.colors.surface : translucent(scene.colors.canvas, 0.6));
  painter.drawRoundedRect(tag.box, tag.box.height() / 2, tag.box.height() / 2);
  painter.setFont(font_of(tag));
  painter.setPen(invites ? scene.colors.accent : scene.colors.muted);
  painter.drawText(tag.box, Qt::AlignCenter | Qt::TextDontClip, tag.text);
}

}  // namespace fb
