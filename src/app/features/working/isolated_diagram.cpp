#include "app/features/working/isolated_diagram.h"

#include <QPainter>
#include <algorithm>

#include "app/view/label_placer.h"
#include "app/view/scene.h"
#include "app/view/strokes.h"
#include "app/view/typesetting.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"

namespace fb {
namespace {

constexpr double point_size = 11;
constexpr double round_size = 32;
constexpr double shape_size = 52;

void write_beside(QPainter& painter, LabelPlacer& placer, const MathPiece& symbol, const QLineF& line,
                  const QColor& color) {
  const std::optional<QRectF> box = placer.place({typeset_width(symbol) + 4, 20}, line.p2(), line.p2() - line.p1(), 5);
  painter.setPen(color);
  if (box) typeset(painter, symbol, box->bottomLeft() + QPointF(2, -6));
}

}  // namespace

IsolatedDiagram::IsolatedDiagram(const System& system, const Snapshot& instant, std::size_t body, AxesChoice axes)
    : law(second_law(system, instant, body, axes)), color(body_color(system.world, body)) {
  if (law.balances.size() < 3) return;
  reach = system.nodes[body].reach;
  for (const NamedForce& force : law.forces) reach = std::max(reach, norm(force.on_body.arm));
  if (!system.nodes[body].outline) return;
  for (const Vec2 corner : corners_of(system, body, instant.bodies[body]))
    outline.push_back(corner - instant.bodies[body].position);
}

void IsolatedDiagram::paint(QPainter& painter, const QRectF& box, const std::optional<ForceLabel>& lit) const {
  const QPointF centre = box.center();
  const double room = box.height() / 2 - 22;
  const double radius = reach == 0 ? point_size : outline.empty() ? round_size : shape_size;
  const double scale = reach > 0 ? radius / reach : 0;
  LabelPlacer placer(box);
  std::vector<std::tuple<MathPiece, QLineF, QColor>> labels;
  for (const WorkingAxis& axis : law.axes) {
    const QLineF line(centre - room * on_screen(axis.direction), centre + (room + 6) * on_screen(axis.direction));
    draw_arrow(painter, line, round_pen(theme().faint, 1, Qt::DashLine), ArrowHead::Open);
    labels.emplace_back(MathPiece() << variable_run(axis.name), line, theme().muted);
  }
  QPolygonF shape;
  for (const Vec2 corner : outline) shape << centre + scale * on_screen(corner);

  painter.setPen(round_pen(color, 2));
  painter.setBrush(translucent(color, reach > 0 ? 0.25 : 1));
  shape.empty() ? painter.drawEllipse(centre, radius, radius) : painter.drawPolygon(shape);
  if (outline.empty()) placer.avoid(QRectF(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)));
  placer.avoid(shape);
  double largest = 0;
  for (const NamedForce& force : law.forces) largest = std::max(largest, norm(force.on_body.force));
  std::vector<QLineF> drawn;
  for (const NamedForce& named : law.forces) {
    const ForceOnBody& force = named.on_body;
    if (norm(force.force) <= 1e-7 * largest) continue;
    const QPointF along = on_screen(direction(force.force));
    QPointF foot = centre + (reach > 0 ? scale * on_screen(force.arm) : point_size * along);
    for (const QLineF& other : drawn) {
      if (length_of(other.p1() - foot) < 3 && length_of(unit_of(other.p2() - other.p1()) - along) < 0.1)
        foot += 9 * turned_left(along);
    }
    const QLineF line = drawn.emplace_back(
        foot, foot + std::max(12.0, (room - (reach > 0 ? round_size + 8 : 27)) * norm(force.force) / largest) * along);
    const QColor ink = force_color(force.label.kind);
    painter.setPen(round_pen(translucent(ink, 0.25), 16));
    if (lit == force.label) painter.drawLine(line);
    draw_arrow(painter, line, round_pen(ink, 3), ArrowHead::Solid);
    placer.avoid(QPolygonF{line.p1(), line.p2()});
    labels.emplace(labels.begin(), named.symbol, line, ink);
  }
  for (const auto& [symbol, line, ink] : labels) write_beside(painter, placer, symbol, line, ink);
}

}  // namespace fb
