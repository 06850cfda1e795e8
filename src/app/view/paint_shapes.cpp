#include <QPainter>
#include <algorithm>
#include <numbers>

#include <QtMath>
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "engine/core/system.h"

namespace fb {
namespace {

// Qt fills nothing right that reaches much further than this, so only its edge is drawn.
constexpr double largest_filled = 1e5;

// A spoke shows how far it has turned.
void paint_round_shape(QPainter& painter, const Scene& scene, std::size_t body, const QColor& edge) {
  const Disc& disc = scene.discs[body];
  if (disc.radius > largest_filled) return;
  if (scene.looks.bodies[body].is_hollow) {
    const double width = std::clamp(disc.radius / 7, 1.5, 7.0);
    painter.setPen(round_pen(edge, width));
    painter.setBrush(translucent(scene.looks.bodies[body].color, 0.08));
    painter.drawEllipse(disc.centre, disc.radius - width / 2, disc.radius - width / 2);
  } else {
    painter.drawEllipse(disc.centre, disc.radius, disc.radius);
  }
  painter.setPen(round_pen(edge, 1.5 * scene.marker_scale));
  painter.drawLine(disc.centre,
                   disc.centre + (disc.radius - 1) * on_screen(turned({1, 0}, scene.snapshot.bodies[body].angle)));
}

void paint_outline(QPainter& painter, const Scene& scene, std::size_t body, QPolygonF outline, const QColor& edge) {
  const QRectF bounds = outline.boundingRect();
  if (outline.size() == 2) {
    const double thickness = std::min(2 * scene.looks.bodies[body].radius * scene.camera.scale(), largest_filled);
    painter.setPen(round_pen(edge, std::max(thickness, 6 * scene.marker_scale)));
  } else if (std::max(bounds.width(), bounds.height()) < largest_filled) {
    painter.drawPolygon(outline);
    return;
  } else {
    outline << outline.front();
  }
  draw_polyline(painter, outline, scene.camera.viewport());
}

// The wheels stand within its box, so that it is seen to touch where it does.
void paint_cart(QPainter& painter, const Scene& scene, std::size_t body) {
  const Vec2 half =
      scene.camera.scale() / 2 * scene.system.parameters.evaluate(scene.world.bodies[body], body_key::size);
  if (extent(half) > largest_filled) return;
  const double wheel = std::min(0.42 * half.y, 0.3 * half.x);
  painter.save();
  painter.translate(scene.discs[body].centre);
  painter.rotate(-qRadiansToDegrees(scene.snapshot.bodies[body].angle));
  painter.drawRoundedRect(QRectF(-half.x, -half.y, 2 * half.x, 2 * half.y - wheel), 2, 2);
  painter.setBrush(scene.colors.surface);
  for (const double side : {-0.55, 0.55}) painter.drawEllipse(QPointF(side * half.x, half.y - wheel - 1), wheel, wheel);
  painter.restore();
}

void paint_dot(QPainter& painter, const Scene& scene, Vec2 point, double radius) {
  const Disc dot{scene.camera.to_screen(point), radius * scene.marker_scale};
  if (scene.is_in_view(dot)) painter.drawEllipse(dot.centre, dot.radius, dot.radius);
}

// It winds up with the twist.
QPolygonF spiral(QPointF centre, double size, const LinkState& link) {
  constexpr int points = 60;
  const double turn = 5 * std::numbers::pi + std::clamp(link.length - link.rest_length, -8.0, 8.0);
  QPolygonF line;
  for (int index = 0; index <= points; ++index) {
    const double share = static_cast<double>(index) / points;
    line << centre + 20 * size * (1 - share) * on_screen(turned({-1, 0}, turn * share));
  }
  return line;
}

}  // namespace

// It is see-through, as forces act inside it.
void paint_shape(QPainter& painter, const Scene& scene, std::size_t body) {
  const BodyLook& look = scene.looks.bodies[body];
  const BodyState& state = scene.snapshot.bodies[body];
  const PartRef ref{Section::Bodies, body};
  const QColor edge = part_color(scene, ref, look.free ? look.color : scene.colors.ink);
  const bool is_marked = scene.is_selected(body) || scene.is_culprit(ref);
  painter.setPen(round_pen(edge, (is_marked ? 3.5 : 2) * scene.marker_scale));
  painter.setBrush(translucent(look.color, is_marked ? 0.42 : 0.3));
  const QPolygonF outline = scene.outline_of(body);
  if (look.has_wheels) {
    paint_cart(painter, scene, body);
  } else {
    outline.empty() ? paint_round_shape(painter, scene, body, edge)
                    : paint_outline(painter, scene, body, outline, edge);
  }
  painter.setPen(round_pen(edge, 1.5 * scene.marker_scale));
  painter.setBrush(scene.colors.surface);
  for (const Vec2 mark : look.marks) paint_dot(painter, scene, state.position + turned(mark, state.angle), 3);
  painter.setPen(Qt::NoPen);
  painter.setBrush(scene.colors.ink);
  if (look.free) paint_dot(painter, scene, state.position, 2.5);
}

bool is_joint(LinkShape shape) { return shape >= LinkShape::Pin; }

void paint_joints(QPainter& painter, const Scene& scene) {
  const double size = scene.marker_scale;
  for (const LinkState& link : scene.snapshot.links) {
    if (!is_joint(link.shape)) continue;
    const QPointF at = scene.camera.to_screen(link.points.front());
    if (!scene.is_in_view({at, 20})) continue;
    const QColor color = part_color(scene, link.part, scene.colors.ink);
    painter.setPen(round_pen(color, 2.2 * size));
    painter.setBrush(scene.colors.surface);
    if (link.shape == LinkShape::Pin) {
      painter.drawEllipse(at, 5.5 * size, 5.5 * size);
    } else if (link.shape == LinkShape::Weld) {
      painter.setBrush(color);
      painter.drawRect(QRectF(at - QPointF(4, 4) * size, QSizeF(8, 8) * size));
    } else if (link.shape == LinkShape::Motor) {
      painter.setPen(round_pen(color, 2.2 * size, Qt::DotLine));
      painter.setBrush(Qt::NoBrush);
      painter.drawEllipse(at, 12 * size, 12 * size);
    } else {
      painter.setPen(round_pen(color, 1.5 * size));
      painter.drawPolyline(spiral(at, size, link));
    }
  }
}

}  // namespace fb
