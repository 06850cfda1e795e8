#include "app/view/trails.h"

#include <QCoreApplication>
#include <QPainter>

#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/strokes.h"
#include "document/round_numbers.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

constexpr std::size_t most_bodies_with_trails = 10;
// Wide antialiased lines are slow, so beyond this many points the older part of a trail is a hairline.
constexpr std::size_t most_wide_points = 1500;
constexpr int most_strobe_images = 40;

std::vector<std::size_t> bodies_with_trails(const Scene& scene, const Recording& recording) {
  std::vector<std::size_t> bodies;
  if (recording.trails.size() != scene.discs.size()) return bodies;
  for (std::size_t body = 0; body < scene.discs.size(); ++body) {
    const BodyLook& look = scene.looks.bodies[body];
    if (look.trail == ShowOption::Off || look.fixed) continue;
    if (look.trail == ShowOption::ByHand || scene.is_selected(body) || scene.discs.size() <= most_bodies_with_trails)
      bodies.push_back(body);
  }
  return bodies;
}

void append_apart(QPolygonF& line, QPointF point) {
  if (line.isEmpty() || (point - line.back()).manhattanLength() > 2) line << point;
}

void append_samples(QPolygonF& line, const Scene& scene, const std::vector<Vec2>& trail, SampleRange range) {
  for (std::size_t sample = range.first; sample < std::min(range.end, trail.size()); ++sample) {
    append_apart(line, scene.camera.to_screen(trail[sample]));
  }
}

void draw_trail(QPainter& painter, const Scene& scene, const QPolygonF& line, QPen pen, std::size_t trails) {
  const bool was_smooth = painter.testRenderHint(QPainter::Antialiasing);
  painter.setRenderHint(QPainter::Antialiasing, scene.world.view.get(view_key::antialias));
  const qsizetype old = std::max<qsizetype>(0, line.size() - static_cast<qsizetype>(most_wide_points / trails));
  const bool is_solid = pen.style() == Qt::SolidLine;
  painter.setPen(pen);
  // A forecast matters most at its start.
  draw_polyline(painter, is_solid ? line.mid(old) : line.mid(0, line.size() - old), scene.camera.viewport());
  if (old > 0 && is_solid) {
    pen.setWidth(0);
    painter.setPen(pen);
    draw_polyline(painter, line.mid(0, old + 1), scene.camera.viewport());
  }
  painter.setRenderHint(QPainter::Antialiasing, was_smooth);
}

QPen trail_pen(const Scene& scene, std::size_t body, TrailStyle style) {
  QPen pen =
      round_pen(scene.looks.bodies[body].color, scene.looks.trail_width * std::clamp(scene.marker_scale, 0.7, 1.0));
  if (style == TrailStyle::Dotted) pen.setDashPattern({0.1, 3});
  return pen;
}

}  // namespace

void paint_trails(QPainter& painter, const Scene& scene, const Recording& recording, SampleRange range,
                  TrailStyle style) {
  if (style == TrailStyle::Solid && !scene.world.view.get(view_key::trails)) return;
  const std::vector<std::size_t> bodies = bodies_with_trails(scene, recording);
  for (const std::size_t body : bodies) {
    QPolygonF line;
    append_samples(line, scene, recording.trails[body], range);
    draw_trail(painter, scene, line, trail_pen(scene, body, style), bodies.size());
  }
}

void paint_strobe(QPainter& painter, const Scene& scene, const Recording& recording) {
  const std::vector<double>& times = recording.times;
  if (!scene.world.view.get(view_key::strobe) || times.size() < 2) return;
  const double step = round_down(recording.natural_rate / 4);
  const double last = std::floor((std::min(scene.snapshot.time, times.back()) - times.front()) / step);
  painter.setPen(Qt::NoPen);
  for (const std::size_t body : bodies_with_trails(scene, recording)) {
    const std::vector<Vec2>& trail = recording.trails[body];
    painter.setBrush(translucent(scene.looks.bodies[body].color, scene.colors.dark ? 0.42 : 0.26));
    for (int age = 0; age < most_strobe_images && age <= last && !trail.empty(); ++age) {
      const double time = times.front() + (last - age) * step;
      const std::size_t next = std::clamp<std::size_t>(recording.count_until(time), 1, times.size() - 1);
      const double share = (time - times[next - 1]) / (times[next] - times[next - 1]);
      const Disc image{scene.camera.to_screen(trail[next - 1] + share * (trail[next] - trail[next - 1])),
                       scene.looks.bodies[body].radius > 0 ? scene.discs[body].radius : scene.discs[body].radius / 2};
      if (scene.is_in_view(image) && image.radius < 200) painter.drawEllipse(image.centre, image.radius, image.radius);
    }
  }
  painter.setFont(ui_font(12, QFont::Medium));
  painter.setPen(scene.colors.muted);
  painter.drawText(scene.camera.viewport().adjusted(0, 0, -70, -30), Qt::AlignRight | Qt::AlignBottom,
                   QCoreApplication::translate("Strobe", "images every %1")
                       .arg(format_quantity(step, unit_text(dimension::time, scene.world.units()))));
}

void TrailCache::paint(QPainter& painter, const Scene& scene, const Recording& recording, std::size_t scene_run) {
  if (recording.times.empty() || scene.snapshot.time <= recording.times.front() ||
      !scene.world.view.get(view_key::trails) || bodies_with_trails(scene, recording).empty()) {
    clear();
    return;
  }
  const double ratio = painter.device()->devicePixelRatio() * painter.worldTransform().m11();
  if (recording.run != run_ || scene.snapshot.time < drawn_until_ || picture_.devicePixelRatio() != ratio) {
    start_afresh(scene, ratio);
    run_ = recording.run;
  }
  extend(scene, recording, scene_run == recording.run);
  const QRect pixels = QRectF(inked_.topLeft() * ratio, inked_.size() * ratio).toAlignedRect() & picture_.rect();
  if (pixels.isEmpty()) return;
  // On a dark ground a faded colour turns muddy.
  painter.setOpacity(scene.colors.dark ? 1.5 * trail_opacity : trail_opacity);
  painter.drawPixmap(QPointF(pixels.topLeft()) / ratio, picture_, pixels);
  painter.setOpacity(1);
}

void TrailCache::start_afresh(const Scene& scene, double ratio) {
  const QSize size = (scene.camera.viewport().size() * ratio).toSize().expandedTo({1, 1});
  if (picture_.size() != size) picture_ = QPixmap(size);
  picture_.setDevicePixelRatio(ratio);
  picture_.fill(Qt::transparent);
  inked_ = {};
  drawn_until_ = -infinity;
  ends_.assign(scene.discs.size(), std::nullopt);
}

// Passing through each frame as well keeps a trail smooth where a long run has few samples.
void TrailCache::extend(const Scene& scene, const Recording& recording, bool through_scene) {
  const SampleRange fresh{recording.count_until(drawn_until_), recording.count_until(scene.snapshot.time)};
  drawn_until_ = scene.snapshot.time;
  const std::vector<std::size_t> bodies = bodies_with_trails(scene, recording);
  QPainter painter(&picture_);
  for (const std::size_t body : bodies) {
    QPolygonF line;
    if (const std::optional<QPointF> end = ends_[body]) line << *end;
    append_samples(line, scene, recording.trails[body], fresh);
    if (through_scene) append_apart(line, scene.camera.to_screen(scene.snapshot.bodies[body].position));
    if (line.isEmpty()) continue;
    ends_[body] = line.back();
    const double margin = scene.looks.trail_width + 1;
    inked_ |= line.boundingRect().adjusted(-margin, -margin, margin, margin) & scene.camera.viewport();
    draw_trail(painter, scene, line, trail_pen(scene, body, TrailStyle::Solid), bodies.size());
  }
}

}  // namespace fb
