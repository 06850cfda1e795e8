#include "app/view/angles.h"

#include <QPainter>
#include <QtMath>
#include <algorithm>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/view/strokes.h"

namespace fb {
namespace {

constexpr double ray_length = 120;
constexpr double shortest_marked_ramp = 150;

const Event* latest_rebound(const Recording& recording, double time) {
  if (time > recording.events_until) return nullptr;
  const auto later = std::ranges::upper_bound(recording.events, time, {}, &Event::time);
  const auto found = std::find_if(std::make_reverse_iterator(later), recording.events.rend(),
                                  [](const Event& event) { return event.rebound.has_value(); });
  return found == recording.events.rend() ? nullptr : &*found;
}

double screen_heading(Vec2 vector) { return qRadiansToDegrees(std::atan2(vector.y, vector.x)); }

bool is_straight(const QPolygonF& line) {
  return std::ranges::all_of(line, [&](QPointF point) {
    return distance_to_line(point, {line.front(), line.back()}) < 0.1;
  });
}

}  // namespace

double AngleMark::degrees() const { return qRadiansToDegrees(std::atan2(cross(from, to), dot(from, to))); }

QString AngleMark::label() const {
  const QString size = with_unit(format_number(std::round(10 * std::abs(degrees())) / 10), "°");
  return name.isEmpty() ? size : name + QStringLiteral(" = ") + size;
}

std::vector<AngleMark> collision_angles(const Scene& scene, const Recording& recording) {
  const Event* event = latest_rebound(recording, scene.snapshot.time);
  if (event == nullptr || !event->rebound || event->subject.index >= scene.discs.size()) return {};
  const Rebound& rebound = *event->rebound;
  const Vec2 faster =
      std::max(rebound.subject_before, rebound.other_before, [](Vec2 a, Vec2 b) { return norm(a) < norm(b); });
  std::vector<AngleMark> angles;
  const auto add = [&](std::size_t body, Vec2 from, Vec2 to) {
    if (norm(to) <= 1e-9 * norm(faster)) return;
    const double radius = 56 + 14 * static_cast<double>(angles.size());
    angles.push_back({rebound.point, from, to, scene.looks.bodies[body].color, radius, true});
  };
  const std::optional<PartRef> other = event->other;
  if (other && other->section == Section::Bodies && other->index < scene.discs.size()) {
    add(event->subject.index, faster, rebound.subject_after);
    add(other->index, faster, rebound.other_after);
  } else {
    add(event->subject.index, rebound.normal, -rebound.subject_before);
    add(event->subject.index, rebound.normal, rebound.subject_after);
  }
  return angles;
}

std::vector<AngleMark> ramp_angles(const Scene& scene, const std::vector<QPolygonF>& tracks) {
  std::vector<AngleMark> angles;
  std::vector<QPolygonF> ramps;
  for (const QPolygonF& line : tracks) {
    if (is_straight(line)) {
      ramps.push_back(line);
      continue;
    }
    for (qsizetype index = 1; index < line.size(); ++index) {
      if (length_of(line[index] - line[index - 1]) >= shortest_marked_ramp)
        ramps.push_back({line[index - 1], line[index]});
    }
  }
  for (const QPolygonF& line : ramps) {
    const auto [top, foot] = std::minmax(line.front(), line.back(), [](QPointF a, QPointF b) { return a.y() < b.y(); });
    if (length_of(top - foot) < shortest_marked_ramp || !scene.camera.viewport().contains(foot)) continue;
    const Vec2 up = in_world(top - foot);
    AngleMark angle{scene.camera.to_world(foot), {std::copysign(1.0, up.x), 0}, up, scene.colors.muted, 64};
    const double size = std::abs(angle.degrees());
    for (const auto& [name, radians] : scene.looks.track_parameters) {
      if (std::abs(qRadiansToDegrees(radians) - size) < 1e-6) angle.name = to_qt(name);
    }
    if (size > 4 && size < 86) angles.push_back(angle);
  }
  return angles;
}

std::optional<QLineF> middle_of_arc(const Scene& scene, const AngleMark& angle) {
  const QPointF vertex = scene.camera.to_screen(angle.vertex);
  if (!scene.is_in_view({vertex, angle.radius})) return std::nullopt;
  return QLineF::fromPolar(angle.radius, screen_heading(angle.from) + angle.degrees() / 2).translated(vertex);
}

void paint_angles(QPainter& painter, const Scene& scene) {
  for (const AngleMark& angle : scene.angles) {
    if (!middle_of_arc(scene, angle)) continue;
    const QPointF vertex = scene.camera.to_screen(angle.vertex);
    const double reach = angle.with_rays ? ray_length : angle.radius + 12;
    painter.setPen(QPen(scene.colors.muted, 1, angle.with_rays ? Qt::DashLine : Qt::SolidLine));
    painter.drawLine(vertex, vertex + reach * on_screen(direction(angle.from)));
    painter.setPen(round_pen(angle.color, angle.with_rays ? 1.5 : 1));
    if (angle.with_rays) painter.drawLine(vertex, vertex + reach * on_screen(direction(angle.to)));
    const QPointF corner(angle.radius, angle.radius);
    painter.drawArc(QRectF(vertex - corner, vertex + corner), qRound(16 * screen_heading(angle.from)),
                    qRound(16 * angle.degrees()));
  }
}

}  // namespace fb
