#include "app/view/trails.h"

#include <QPainter>

#include "app/style/theme.h"
#include "app/view/strokes.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

constexpr std::size_t most_bodies_with_trails = 10;
constexpr double trail_opacity = 0.5;

bool leaves_trail(const Scene& scene, std::size_t index) {
  const Part& body = scene.world.bodies[index];
  if (!body.get(show_key::trail) || body.get(body_key::fixed)) return false;
  return body.has(show_key::trail) || scene.is_selected(index) || scene.discs.size() <= most_bodies_with_trails;
}

QPen trail_pen(const Scene& scene, std::size_t body, TrailStyle style) {
  QPen pen = round_pen(body_color(scene.world, body), 2.6 * std::max(scene.marker_scale, 0.7));
  if (style == TrailStyle::Dotted) pen.setDashPattern({0.1, 3});
  return pen;
}

}  // namespace

QPixmap blank_picture(const QPainter& painter, const Camera& camera) {
  const double ratio = painter.device()->devicePixelRatio();
  QPixmap picture((camera.viewport().size() * ratio).toSize().expandedTo({1, 1}));
  picture.setDevicePixelRatio(ratio);
  picture.fill(Qt::transparent);
  return picture;
}

void paint_trails(QPainter& painter, const Scene& scene, const Recording& recording, SampleRange range,
                  TrailStyle style) {
  if (recording.trails.size() != scene.discs.size()) return;
  for (std::size_t body = 0; body < recording.trails.size(); ++body) {
    if (!leaves_trail(scene, body)) continue;
    QPolygonF line;
    for (std::size_t sample = range.first; sample < range.end; ++sample) {
      const QPointF point = scene.camera.to_screen(recording.trails[body][sample]);
      if (line.isEmpty() || sample + 1 == range.end || (point - line.back()).manhattanLength() > 2) line << point;
    }
    painter.setPen(trail_pen(scene, body, style));
    draw_polyline(painter, line, scene.camera.viewport());
  }
}

void TrailCache::paint(QPainter& painter, const Scene& scene, const Recording& recording) {
  const std::size_t count = recording.count_until(scene.snapshot.time);
  if (count == 0 || scene.snapshot.time == recording.times.front() || recording.trails.size() != scene.discs.size())
    return;
  if (picture_.isNull() || count < drawn_ || picture_.devicePixelRatio() != painter.device()->devicePixelRatio()) {
    picture_ = blank_picture(painter, scene.camera);
    drawn_ = 1;
  }
  if (count > drawn_) {
    QPainter adding(&picture_);
    adding.setRenderHint(QPainter::Antialiasing);
    paint_trails(adding, scene, recording, {drawn_ - 1, count}, TrailStyle::Solid);
    drawn_ = count;
  }
  painter.setOpacity(trail_opacity);
  painter.drawPixmap(0, 0, picture_);
  for (std::size_t body = 0; body < recording.trails.size(); ++body) {
    if (!leaves_trail(scene, body)) continue;
    painter.setPen(trail_pen(scene, body, TrailStyle::Solid));
    draw_polyline(painter,
                  {scene.camera.to_screen(recording.trails[body][count - 1]),
                   scene.camera.to_screen(scene.snapshot.bodies[body].position)},
                  scene.camera.viewport());
  }
  painter.setOpacity(1);
}

}  // namespace fb
