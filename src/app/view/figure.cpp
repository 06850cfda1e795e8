#include "app/view/figure.h"

#include <QPainter>
#include <cmath>

#include "app/style/label.h"
#include "app/view/angles.h"
#include "app/view/framing.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "engine/core/system.h"
#include "engine/observe/quantity.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

Looks figure_looks(const World& world, Ink ink) {
  Looks looks(world);
  for (BodyLook& body : looks.bodies) {
    body.diagram = body.velocity = body.acceleration = body.net_force = ShowOption::Off;
    if (ink == Ink::BlackAndWhite) body.color = QColor(0xd0, 0xd0, 0xd0);
  }
  if (ink == Ink::Colour) return looks;
  Theme& colors = looks.colors;
  colors.dark = false;
  colors.surface = colors.canvas = colors.sunken = colors.on_accent = Qt::white;
  colors.text = colors.muted = colors.ink = colors.accent = colors.danger = colors.warning = Qt::black;
  colors.ground = colors.grid = colors.border = colors.accent_soft = QColor(0xe4, 0xe4, 0xe4);
  colors.faint = QColor(0x90, 0x90, 0x90);
  return looks;
}

// They show which way, and not how fast.
std::vector<QPolygonF> paint_headings(QPainter& painter, const Scene& scene) {
  std::vector<QPolygonF> arrows;
  for (std::size_t body = 0; body < scene.discs.size(); ++body) {
    const Vec2 velocity = scene.snapshot.bodies[body].velocity;
    if (velocity == Vec2{} || !scene.is_in_view(scene.discs[body]) || scene.discs.size() > 12) continue;
    const QPointF along = on_screen(direction(velocity));
    const QPointF rim = scene.discs[body].centre + scene.discs[body].radius * along;
    draw_arrow(painter, {rim, rim + 44 * along}, round_pen(scene.colors.text, 1.8), ArrowHead::Open);
    arrows.push_back({rim, rim + 44 * along});
  }
  return arrows;
}

// A push or a pull is part of the problem, which the other forces are not.
void paint_applied_forces(QPainter& painter, const Scene& scene, std::vector<QPolygonF>& lines) {
  for (const ForceOnBody& force : scene.snapshot.forces) {
    const std::optional<PartRef> source = force.label.source;
    if (force.label.kind != ForceKind::Applied || !source || force.force == Vec2{} ||
        !scene.is_body_in_view(force.body))
      continue;
    const QPointF along = on_screen(direction(force.force));
    const Disc& disc = scene.discs[force.body];
    const QPointF foot = scene.has_shape(force.body)
                             ? scene.camera.to_screen(scene.snapshot.bodies[force.body].position + force.arm)
                             : disc.centre + disc.radius * along;
    const QPointF tip = foot + 64 * along;
    draw_arrow(painter, {foot, tip}, round_pen(scene.colors.text, 3), ArrowHead::Solid);
    painter.setFont(ui_font(13, QFont::DemiBold));
    painter.setPen(scene.colors.text);
    const QString name = to_qt(scene.world.part(*source).name());
    QRectF box = QFontMetricsF(painter.font()).boundingRect(name).adjusted(-4, 0, 4, 0);
    box.moveCenter(tip + QPointF(along.x() * (box.width() / 2 + 4), along.y() * 14));
    painter.drawText(box, Qt::AlignCenter, name);
    lines.push_back({foot, tip, box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()});
  }
}

}  // namespace

Camera figure_camera(const System& system, const Snapshot& start, const Recording& recording, QSizeF size) {
  const Looks looks(system.world);
  Box region = interesting_region(system.world, looks, system, start, recording);
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double span = region.high.*axis - region.low.*axis;
    const double margin = span * (0.08 + 0.4 * std::abs(std::sin(1e3 * std::log(span + 1e-300))));
    const auto is_passed = [&](const auto& beyond) {
      return std::ranges::any_of(recording.trails,
                                 [&](const std::vector<Vec2>& trail) { return std::ranges::any_of(trail, beyond); });
    };
    const double fringe = 0.05 * span;
    const bool starts_high = std::ranges::any_of(
        start.bodies, [&](const BodyState& body) { return body.position.*axis > region.high.*axis - fringe; });
    const bool starts_low = std::ranges::any_of(
        start.bodies, [&](const BodyState& body) { return body.position.*axis < region.low.*axis + fringe; });
    const bool ends_high = is_passed([&](Vec2 point) { return point.*axis > region.high.*axis - fringe; });
    const bool ends_low = is_passed([&](Vec2 point) { return point.*axis < region.low.*axis + fringe; });
    if (ends_high && !starts_high) region.high.*axis += margin;
    if (ends_low && !starts_low && axis == &Vec2::x) region.low.*axis -= margin;
  }
  Camera camera;
  camera.resize(size);
  camera.frame(view_bounds(system.world, region), camera.viewport().adjusted(56, 48, -56, -40));
  return camera;
}

void paint_figure(QPainter& painter, const System& system, Snapshot start, const Camera& camera, Ink ink) {
  for (LinkState& link : start.links) link.stretches.clear();
  const Looks looks = figure_looks(system.world, ink);
  Scene scene(system.world, looks, system, start, camera);
  for (const Part& question : system.world.questions) {
    if (const std::optional<Dimension> asked = Quantity(system, question.get(question_key::answer)).dimension())
      scene.withheld.push_back(*asked);
  }
  std::vector<QPolygonF> lines = tracks_on_screen(scene);
  if (!scene.withholds(dimension::angle)) scene.angles = ramp_angles(scene, lines);
  painter.save();
  painter.setClipRect(camera.viewport());
  painter.fillRect(camera.viewport(), looks.colors.canvas);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_tracks(painter, scene);
  paint_halt_lines(painter, scene);
  paint_angles(painter, scene);
  paint_links(painter, scene);
  paint_bodies(painter, scene);
  paint_annotations(painter, scene);
  std::ranges::move(paint_headings(painter, scene), std::back_inserter(lines));
  paint_applied_forces(painter, scene, lines);
  paint_labels(painter, scene, {}, lines);
  painter.restore();
}

}  // namespace fb
