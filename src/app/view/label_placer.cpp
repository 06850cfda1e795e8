#include "app/view/label_placer.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/view/camera.h"
#include "app/view/strokes.h"

namespace fb {
namespace {

// The box that lies beyond `point` in a direction. It slides smoothly round the point as the direction turns.
QRectF box_beyond(QSizeF size, QPointF point, QPointF heading) {
  const auto share = [](double component) { return (std::clamp(2 * component, -1.0, 1.0) - 1) / 2; };
  return {point + QPointF(share(heading.x()) * size.width(), share(heading.y()) * size.height()), size};
}

bool crosses(const QPolygonF& line, const QRectF& box) {
  return std::ranges::adjacent_find(line, [&](QPointF from, QPointF to) {
           return clip_line({from, to}, box).has_value();
         }) != line.end();
}

}  // namespace

std::optional<QRectF> LabelPlacer::place(QSizeF size, QPointF anchor, QPointF preferred, double gap) {
  constexpr double eighth_turn = std::numbers::pi / 4;
  constexpr double cost_of_crossing = 7;
  std::optional<QRectF> best;
  double least_cost = infinity;
  for (const int ring : {0, 1, 2, 3}) {
    for (const int turns : {0, 1, -1, 2, -2, 3, -3, 4}) {
      double cost = std::abs(turns) + 3 * ring;
      if (cost >= least_cost) continue;
      const double angle = std::atan2(preferred.y(), preferred.x()) + turns * eighth_turn;
      const QPointF heading(std::cos(angle), std::sin(angle));
      const QRectF box = box_beyond(size, anchor + (gap + 14 * ring) * heading, heading);
      if (!bounds_.contains(box) ||
          std::ranges::any_of(boxes_, [&](const QRectF& taken) { return taken.intersects(box); }))
        continue;
      for (const QPolygonF& line : lines_) cost += crosses(line, box) ? cost_of_crossing : 0;
      if (cost >= least_cost) continue;
      least_cost = cost;
      best = box;
    }
  }
  if (best) boxes_.push_back(best->adjusted(-3, -1, 3, 1));
  return best;
}

}  // namespace fb
