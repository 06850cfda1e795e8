#include <QCoreApplication>
#include <algorithm>

#include "app/document/document.h"
#include "app/document/playback.h"
#include "app/input/drag.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/strokes.h"
#include "app/view/world_view.h"
#include "model/edits.h"

namespace fb {
namespace {

// Shows what is being drawn, with its size in words beside the finger.
void show_sketch(WorldView& view, const QPolygonF& line, const QString& words) {
  view.set_overlay([line, words](QPainter& painter, const Scene& scene) {
    painter.setPen(round_pen(theme().accent, 2.5, Qt::DashLine));
    draw_polyline(painter, line, scene.camera.viewport());
    painter.setPen(round_pen(theme().accent, 2.5));
    painter.setBrush(theme().surface);
    for (const QPointF point : line) painter.drawEllipse(point, 5, 5);
    painter.setFont(ui_font(14, QFont::DemiBold));
    QRectF plate(0, 0, painter.fontMetrics().horizontalAdvance(words) + 20, 28);
    plate.moveCenter(line.back() - QPointF(0, 52));
    painter.setPen(theme().accent);
    painter.drawRoundedRect(plate, 14, 14);
    painter.drawText(plate, Qt::AlignCenter, words);
  });
}

QString length_text(const Scene& scene, double length) {
  return format_quantity(length, unit_text(dimension::length, scene.world.units()), 3);
}

class LinkDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  LinkDrag(const DragStart& start, Tool tool)
      : start_(start), tool_(tool), route_{waypoint_at(start.view.current_scene(), start.from)}, tip_(route_.front()) {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    // A cable is threaded over each pulley that the finger crosses.
    const bool left_pulley =
        tip_.body && scene.world.bodies[*tip_.body].get(body_key::pulley) && body_at(scene, at) != tip_.body;
    if (tool_ == Tool::Cable && left_pulley && route_.back().body != tip_.body) route_.push_back(tip_);
    tip_ = waypoint_at(scene, at);
    QPolygonF line;
    double length = norm(tip_.position - route_.back().position);
    for (std::size_t index = 0; index < route_.size(); ++index) {
      line << scene.camera.to_screen(route_[index].position);
      if (index > 0) length += norm(route_[index].position - route_[index - 1].position);
    }
    show_sketch(start_.view, line << scene.camera.to_screen(tip_.position), length_text(scene, length));
  }

  std::optional<InputError> finish() override {
    Document& document = start_.document;
    if (tip_.position == route_.back().position) return InputError(tr("Drag from one end to the other.").toStdString());
    // A link that would hold nothing gets a new body at its end; so does a cable that comes off a pulley.
    const auto can_move = [&](const Waypoint& point) {
      return point.body && moves_freely(document.world().bodies[*point.body]);
    };
    if (!tip_.body && (route_.size() > 1 || !can_move(route_.front()))) {
      if (auto refusal = add_and_select(document, new_body(tip_.position))) return refusal;
      tip_.body = document.world().bodies.size() - 1;
    }
    route_.push_back(tip_);
    Ends ends;
    for (const Waypoint& point : route_) {
      ends.push_back(point.body ? End(document.world().bodies[*point.body].name()) : End(to_point(point.position)));
    }
    return add_and_select(document, new_link(document.world(), tool_, ends, start_.playback.recording().natural_rate));
  }

 private:
  struct Waypoint {
    std::optional<std::size_t> body;
    Vec2 position;
  };

  static Waypoint waypoint_at(const Scene& scene, QPointF at) {
    const std::optional<std::size_t> body = body_at(scene, at);
    return {body, body ? scene.snapshot.bodies[*body].position : snapped_point(scene, at)};
  }

  DragStart start_;
  Tool tool_;
  std::vector<Waypoint> route_;
  Waypoint tip_;
};

class TrackDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  explicit TrackDrag(const DragStart& start)
      : start_(start), from_(snapped_point(start.view.current_scene(), start.from)), to_(from_) {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    to_ = snapped_point(scene, at);
    const double slope = qRadiansToDegrees(std::atan2(std::abs(to_.y - from_.y), std::abs(to_.x - from_.x)));
    show_sketch(start_.view, {scene.camera.to_screen(from_), scene.camera.to_screen(to_)},
                tr("%1 at %2°").arg(length_text(scene, norm(to_ - from_)), format_number(slope, 3)));
  }

  std::optional<InputError> finish() override {
    if (to_ == from_) return InputError(tr("Drag from one end to the other.").toStdString());
    return add_and_select(start_.document, new_ramp(from_, to_));
  }

 private:
  DragStart start_;
  Vec2 from_;
  Vec2 to_;
};

class ForceDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  ForceDrag(const DragStart& start, std::size_t body) : start_(start), body_(body) {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    const Disc& disc = scene.discs[body_];
    force_ = snapped_vector(scene, arrow_from_rim(disc, at), scene.scales.force);
    show_sketch(start_.view,
                {disc.centre, disc.centre + on_screen(disc.radius * direction(force_) + scene.scales.force * force_)},
                format_quantity(norm(force_), unit_text(dimension::force, scene.world.units()), 3));
  }

  std::optional<InputError> finish() override {
    if (force_ == Vec2{}) return InputError(tr("Drag away from the body, the way the force pushes.").toStdString());
    return add_and_select(start_.document, new_constant_force(start_.document.world().bodies[body_], force_));
  }

 private:
  DragStart start_;
  std::size_t body_;
  Vec2 force_;
};

}  // namespace

std::unique_ptr<Drag> draw_link(const DragStart& start, Tool tool) { return std::make_unique<LinkDrag>(start, tool); }

std::unique_ptr<Drag> draw_track(const DragStart& start) { return std::make_unique<TrackDrag>(start); }

std::unique_ptr<Drag> draw_force(const DragStart& start, std::size_t body) {
  return std::make_unique<ForceDrag>(start, body);
}

}  // namespace fb
