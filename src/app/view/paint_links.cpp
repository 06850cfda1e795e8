#include <QPainter>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "document/rope_edits.h"
#include "engine/core/system.h"

namespace fb {
namespace {

constexpr std::size_t most_links_in_full = 200;
constexpr std::ptrdiff_t most_coils = 30;
constexpr qsizetype most_smooth_hairlines = 2500;
constexpr double wheel_radius = 13;
constexpr double full_turn = 2 * std::numbers::pi;

// A helix seen a little from the side. Its turns depend on the rest length only, so they spread as it stretches.
QPolygonF coil(QPointF from, QPointF to, double rest_length, double size) {
  constexpr int points_per_turn = 14;
  const double length = length_of(to - from);
  // The turns of a tiny spring would run together into a blot, so it narrows to a line.
  const double radius = std::min(9 * size, 0.3 * (std::max(length, rest_length) - 36 * size));
  if (radius <= 0) return {from, to};
  const QPointF along = unit_of(to - from);
  const double lead = std::min(22 * size, 0.2 * length);
  const double turns = std::clamp(std::round(rest_length / (16 * size)), 6.0, 16.0) + 0.5;
  const double lean = std::min(4 * size, length / 10);
  const int count = static_cast<int>(turns * points_per_turn);
  QPolygonF line{from};
  for (int index = 0; index <= count; ++index) {
    const double angle = full_turn * index / points_per_turn;
    const double distance = lead + (length - 2 * lead - 2 * lean) * index / count + lean * (1 - std::cos(angle));
    line << from + distance * along + radius * std::sin(angle) * turned_left(along);
  }
  return line << to;
}

// A parabola of length L over a chord c sags by about √(3c(L − c)/8); folded double, it hangs by L/2.
void append_leg(QPolygonF& line, QPointF to, double spare) {
  const QPointF from = line.back();
  const double chord = length_of(to - from);
  const double sag = std::sqrt(3 * chord * spare / 8 + spare * spare / 4);
  const QPointF across = turned_left(unit_of(to - from));
  // Straight down would not show on an upright leg, so that one bows sideways.
  const QPointF droop = unit_of(QPointF(0, 1) + 0.5 * (across.y() < 0 ? -across : across));
  constexpr int pieces = 24;
  for (int index = 1; index < pieces && spare > 0; ++index) {
    const double fraction = static_cast<double>(index) / pieces;
    line << from + fraction * (to - from) + 4 * sag * fraction * (1 - fraction) * droop;
  }
  line << to;
}

// An ideal pulley is a point. Its wheel is tucked into the bend, so that the legs keep their true directions.
Disc wheel_in_bend(QPointF before, QPointF corner, QPointF after, double radius) {
  const QPointF back = unit_of(before - corner);
  const QPointF inward = unit_of(back + unit_of(after - corner));
  const double sine = std::abs(cross(in_world(back), in_world(inward)));
  return {corner + (sine > 0.4 ? radius / sine : 0) * inward, radius};
}

// The arc along which a cable from `before` to `after` lies on a wheel.
QPolygonF wrap(QPointF before, const Disc& wheel, QPointF after) {
  const Vec2 to_before = in_world(before - wheel.centre);
  const Vec2 to_after = in_world(after - wheel.centre);
  if (std::min(norm(to_before), norm(to_after)) <= wheel.radius) return {wheel.centre};
  const double sense = cross(to_before, to_after) > 0 ? -1 : 1;
  const double first = std::atan2(to_before.y, to_before.x) + sense * std::acos(wheel.radius / norm(to_before));
  const double last = std::atan2(to_after.y, to_after.x) - sense * std::acos(wheel.radius / norm(to_after));
  const double sweep = std::fmod(sense * (last - first) + 2 * full_turn, full_turn);
  constexpr int pieces = 12;
  QPolygonF arc;
  for (int index = 0; index <= pieces; ++index) {
    const double angle = first + sense * sweep * index / pieces;
    arc << wheel.centre + wheel.radius * on_screen({std::cos(angle), std::sin(angle)});
  }
  return arc;
}

void paint_cable(QPainter& painter, const Scene& scene, const LinkState& link, const QColor& color) {
  const QPolygonF route = scene.route_of(link);
  const std::vector<std::optional<std::size_t>> bodies = scene.bodies_on(link);
  const double slack = link.slack ? std::max(0.0, link.rest_length - link.length) * scene.camera.scale() : 0;
  const double spare = slack / static_cast<double>(route.size() - 1);
  QPolygonF line{route.front()};
  for (qsizetype index = 1; index + 1 < route.size(); ++index) {
    // A cable pulls toward the centre of a body that it runs through, and is drawn so.
    const std::optional<std::size_t> body = bodies[static_cast<std::size_t>(index)];
    const Disc wheel =
        wheel_in_bend(route[index - 1], route[index], route[index + 1], wheel_radius * scene.marker_scale);
    const QPolygonF arc = body ? QPolygonF{route[index]} : wrap(line.back(), wheel, route[index + 1]);
    append_leg(line, arc.front(), spare);
    line << arc;
    if (!body && scene.is_in_view(wheel)) paint_wheel(painter, scene, wheel, color);
  }
  append_leg(line, route.back(), spare);
  painter.setPen(round_pen(color, 2 * scene.marker_scale));
  draw_polyline(painter, line, scene.camera.viewport());
}

void paint_rope_on_rims(QPainter& painter, const Scene& scene, const LinkState& link, const QColor& color) {
  const std::vector<std::optional<std::size_t>> bodies = scene.bodies_on(link);
  for (std::size_t index = 1; index + 1 < bodies.size(); ++index) {
    const Disc eye{scene.camera.to_screen(link.points[index]), 5.5 * scene.marker_scale};
    if (!bodies[index] && scene.is_in_view(eye)) paint_wheel(painter, scene, eye, color);
  }
  // A rim with a radius of its own, such as a spool's core, is not the edge of its body.
  const Ends route = scene.world.part(link.part).get(key::through);
  painter.setPen(round_pen(translucent(color, 0.6), 1.5 * scene.marker_scale));
  painter.setBrush(translucent(color, 0.08));
  for (std::size_t index = 0; index < route.size(); ++index) {
    const auto* rim = std::get_if<Rim>(&route[index]);
    if (rim == nullptr || !rim->radius) continue;
    const Disc core{scene.camera.to_screen(link.points[index]),
                    scene.system.parameters.evaluate(*rim->radius, dimension::length) * scene.camera.scale()};
    if (scene.is_in_view(core) && core.radius < scene.camera.viewport().width())
      painter.drawEllipse(core.centre, core.radius, core.radius);
  }
  painter.setPen(round_pen(translucent(color, link.slack ? 0.45 : 1), 2 * scene.marker_scale));
  draw_polyline(painter, scene.route_of(link), scene.camera.viewport());
}

void paint_plate(QPainter& painter, const Scene& scene, const LinkState& link, const QColor& color) {
  const QPolygonF route = scene.route_of(link);
  const double half_width = std::max(link.plate_width * scene.camera.scale(), 14 * scene.marker_scale);
  const QPointF side = half_width * turned_left(unit_of(route.back() - route.front()));
  painter.setPen(round_pen(color, 5 * scene.marker_scale));
  draw_polyline(painter, {route.back() - side, route.back() + side}, scene.camera.viewport());
}

void paint_anchors(QPainter& painter, const Scene& scene, const LinkState& link, const QColor& color) {
  const std::vector<std::optional<std::size_t>> bodies = scene.bodies_on(link);
  const auto paint = [&](std::size_t end) {
    const Disc pin{scene.camera.to_screen(link.points[end]), 5.5 * scene.marker_scale};
    if (bodies[end] || !scene.is_in_view(pin)) return;
    painter.setPen(round_pen(color, 2.5 * scene.marker_scale));
    painter.setBrush(scene.colors.surface);
    painter.drawEllipse(pin.centre, pin.radius, pin.radius);
  };
  paint(0);
  if (link.shape != LinkShape::Plate) paint(bodies.size() - 1);
}

// From the corner of its slope, which holds it up.
void paint_bracket(QPainter& painter, const Scene& scene, std::size_t pulley) {
  const std::optional<PartRef> track = scene.world.find(scene.world.bodies[pulley].get(placing_key::on));
  const Vec2 place = scene.snapshot.bodies[pulley].position;
  const double reach =
      4 * (std::abs(scene.system.parameters.evaluate(scene.world.bodies[pulley], placing_key::overhang)) +
           scene.system.nominal_length);
  for (const SlopeEnd& end : slope_ends_near(scene.system, place, reach)) {
    if (!track || end.track != track->index) continue;
    painter.setPen(round_pen(scene.colors.ink, 4 * scene.marker_scale));
    return draw_polyline(painter, {scene.camera.to_screen(end.corner), scene.discs[pulley].centre},
                         scene.camera.viewport());
  }
}

void paint_link(QPainter& painter, const Scene& scene, const LinkState& link) {
  const QColor color = part_color(scene, link.part, scene.colors.ink);
  const QRectF view = scene.camera.viewport();
  const QPolygonF route = scene.route_of(link);
  switch (link.shape) {
    case LinkShape::Plate: paint_plate(painter, scene, link, color); [[fallthrough]];
    case LinkShape::Coil:
      painter.setPen(round_pen(translucent(color, link.slack ? 0.45 : 1), 1.8 * scene.marker_scale));
      draw_polyline(painter,
                    coil(route.front(), route.back(), link.rest_length * scene.camera.scale(), scene.marker_scale),
                    view);
      break;
    case LinkShape::Rod:
      painter.setPen(round_pen(color, 4.5 * scene.marker_scale));
      draw_polyline(painter, route, view);
      break;
    case LinkShape::Cable: (link.course.empty() ? paint_cable : paint_rope_on_rims)(painter, scene, link, color); break;
    case LinkShape::Pin:
    case LinkShape::Weld:
    case LinkShape::Motor:
    case LinkShape::Twist: return;
    case LinkShape::Field:
      painter.setPen(round_pen(part_color(scene, link.part, scene.colors.faint), 1.5, Qt::DotLine));
      draw_polyline(painter, route, view);
      break;
  }
  paint_anchors(painter, scene, link, color);
}

// A lattice or a long chain is clearer, and far quicker, as hairlines.
bool has_crowd_of_links(const Scene& scene) {
  const std::vector<LinkState>& links = scene.snapshot.links;
  return links.size() > most_links_in_full ||
         std::ranges::count(links, LinkShape::Coil, &LinkState::shape) > most_coils;
}

void paint_hairlines(QPainter& painter, const Scene& scene) {
  QList<QLineF> lines;
  for (const LinkState& link : scene.snapshot.links) {
    for (std::size_t index = 1; index < link.points.size(); ++index) {
      const QLineF line(scene.camera.to_screen(link.points[index - 1]), scene.camera.to_screen(link.points[index]));
      if (const std::optional<QLineF> piece = clip_line(line, scene.camera.viewport())) lines << *piece;
    }
  }
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, lines.size() <= most_smooth_hairlines);
  painter.setPen(QPen(scene.colors.ink, 0));
  painter.drawLines(lines);
  painter.restore();
}

}  // namespace

void paint_links(QPainter& painter, const Scene& scene) {
  paint_tracks(painter, scene, Tracks::Carried);
  for (std::size_t body = 0; body < scene.discs.size(); ++body) {
    if (scene.looks.bodies[body].pulley && scene.world.bodies[body].has(placing_key::overhang))
      paint_bracket(painter, scene, body);
  }
  const bool is_crowd = has_crowd_of_links(scene);
  if (is_crowd) paint_hairlines(painter, scene);
  for (const LinkState& link : scene.snapshot.links) {
    const bool stands_out =
        scene.selection == link.part || (scene.culprits.size() <= most_links_in_full && scene.is_culprit(link.part));
    if (link.points.size() > 1 && (!is_crowd || stands_out)) paint_link(painter, scene, link);
  }
}

}  // namespace fb
