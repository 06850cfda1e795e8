#include "app/features/solve/world_marks.h"

#include <algorithm>

#include "app/style/theme.h"
#include "app/view/strokes.h"

namespace fb {

std::vector<FamilyTrail> family_of_trails(const World& world, const std::vector<SweepAxis>& axes,
                                          const std::vector<SweepRow>& rows, Monitor& monitor) {
  constexpr std::size_t most_runs = 64;
  constexpr std::size_t most_bodies = 4;
  const std::size_t runs = std::min(rows.size(), most_runs);
  std::vector<std::vector<FamilyTrail>> by_run(runs);
  monitor.for_each(runs, 1, [&](std::size_t index) {
    const std::size_t row = index * (rows.size() - 1) / (runs - 1);
    if (!rows[row].run.has_values()) return;
    const double share = static_cast<double>(row % axes.back().count) / static_cast<double>(axes.back().count - 1);
    const std::size_t samples = std::clamp<std::size_t>(2 * rows[row].run.steps, 200, 1500);
    auto trails = trails_until(world_of_row(world, axes, rows[row]), rows[row].run.time, samples, monitor);
    for (std::size_t body = 0; body < trails.size() && by_run[index].size() < most_bodies; ++body) {
      if (moves_freely(world.bodies[body])) by_run[index].push_back({share, std::move(trails[body])});
    }
  });
  std::vector<FamilyTrail> family;
  for (std::vector<FamilyTrail>& trails : by_run) std::ranges::move(trails, std::back_inserter(family));
  return family;
}

Exhibit trails_exhibit(const std::vector<FamilyTrail>& trails) {
  Exhibit exhibit;
  for (const FamilyTrail& trail : trails) {
    for (const Vec2 point : trail.points) exhibit.extent.include(point);
  }
  exhibit.marks = [trails](QPainter& painter, const Scene& scene) {
    for (const FamilyTrail& trail : trails) {
      QPolygonF line;
      for (const Vec2 point : trail.points) line.append(scene.camera.to_screen(point));
      painter.setPen(round_pen(family_color(trail.share), 1.3));
      draw_polyline(painter, line, scene.camera.viewport());
      painter.setPen(round_pen(family_color(trail.share), 6));
      if (!line.isEmpty() && scene.camera.viewport().contains(line.back())) painter.drawPoint(line.back());
    }
  };
  return exhibit;
}

QColor measured_color() { return family_color(1); }

Exhibit points_exhibit(const std::vector<Vec2>& points) {
  Exhibit exhibit;
  for (const Vec2 point : points) exhibit.extent.include(point);
  exhibit.marks = [points](QPainter& painter, const Scene& scene) {
    painter.setPen(round_pen(translucent(measured_color(), 0.8), points.size() > 100 ? 4 : 7));
    for (const Vec2 point : points) {
      const QPointF pixel = scene.camera.to_screen(point);
      if (scene.camera.viewport().contains(pixel)) painter.drawPoint(pixel);
    }
  };
  return exhibit;
}

}  // namespace fb
