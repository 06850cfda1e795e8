#include <QCoreApplication>
#include <QtMath>
#include <algorithm>
#include <numbers>

#include "app/input/drag.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/input/track_strokes.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/view/world_view.h"
#include "compile/compile.h"
#include "document/document.h"
#include "document/follow_parameters.h"
#include "document/pin_edits.h"
#include "document/placing_edits.h"
#include "document/round_numbers.h"
#include "document/stroke_pieces.h"
#include "document/track_edits.h"
#include "engine/core/system.h"
#include "formula/text.h"
#include "model/display_kinds.h"
#include "model/edits.h"

namespace fb {
namespace {

class ShapeHandleDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  ShapeHandleDrag(const DragStart& start, const Hit& handle)
      : start_(start),
        handle_(handle),
        state_(start.document.start().bodies.at(handle.part.index)),
        bearing_(bearing_of(start.from)),
        first_bearing_(bearing_) {}

  void move_to(QPointF at) override {
    bearing_ = unwrapped_near(bearing_of(at), bearing_);
    const bool snaps = start_.document.world().view.get(view_key::snap);
    QString words;
    start_.document.edit(handle_.handle == Handle::Size ? tr("Resize body") : tr("Turn body"), [&](World& world) {
      words = handle_.handle == Handle::Size
                  ? resize(world, at)
                  : (handle_.handle == Handle::Turn ? turn(world, snaps) : spin(world, snaps));
      close_pins(world, start_.document.start(), handle_.part.index);
    });
    show_sketch(start_.view, {at}, words, SketchLook::Stroke);
  }

  // One that has been turned or stretched into a track stands on it.
  std::optional<InputError> finish() override {
    const Part body = start_.document.world().part(handle_.part);
    if (handle_.handle == Handle::Spin || !start_.document.world().constraints.empty() || !moves_freely(body))
      return std::nullopt;
    return start_.document.edit(tr("Turn body"), [&](World& world) {
      follow_with_placing(world, *start_.document.system(), handle_.part.index, body);
    });
  }

 private:
  [[nodiscard]] double bearing_of(QPointF pixel) const {
    const Vec2 spoke = start_.view.camera().to_world(pixel) - state_.position;
    return std::atan2(spoke.y, spoke.x);
  }

  void write(World& world, Key<Scalar> key, double value) const {
    const Scalar number =
        dragged_to(world, world.part(handle_.part).get(key), value, body_kind().field(key.name)->unit);
    world.part(handle_.part).set(key, number);
  }

  QString turn(World& world, bool snaps) const {
    const double dragged = state_.angle + bearing_ - first_bearing_;
    const double angle = snaps ? rounded_direction(dragged) : dragged;
    write(world, body_key::angle, angle);
    return format_quantity(qRadiansToDegrees(angle), "°", 3);
  }

  QString spin(World& world, bool snaps) const {
    const double dragged = state_.spin + (bearing_ - first_bearing_) / ShapeHandles::sweep_per_spin;
    const double omega = snaps ? snap_to(dragged, 0.5) : dragged;
    world.part(handle_.part).reset(placing_key::rolling.name);
    write(world, body_key::omega, omega);
    return format_quantity(omega, unit_text(dimension::angular_speed, world.units()), 3);
  }

  QString resize(World& world, QPointF at) const {
    const Scene scene = start_.view.current_scene();
    const double step = snap_step(scene.camera);
    const auto rounded = [step](double size) { return std::max(step, snap_to(std::abs(size), step)); };
    const Vec2 corner = turned(scene.camera.to_world(at) - state_.position, -state_.angle);
    const Part body = world.part(handle_.part);
    if (body.has(body_key::size)) {
      const Vec2 size{rounded(2 * corner.x), rounded(2 * corner.y)};
      const Point written{dragged_to(world, body.get(body_key::size).x, size.x, dimension::length),
                          dragged_to(world, body.get(body_key::size).y, size.y, dimension::length)};
      world.part(handle_.part).set(body_key::size, written);
      return format_number(size.x) + QStringLiteral(" × ") + length_text(scene, size.y);
    }
    const double size = rounded(body.has(key::length) ? 2 * corner.x : norm(corner));
    write(world, body.has(key::length) ? key::length : body_key::radius, size);
    return length_text(scene, size);
  }

  DragStart start_;
  Hit handle_;
  BodyState state_;
  double bearing_;  ///< of the finger from the body, not wrapped
  double first_bearing_;
};

class BeamDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  explicit BeamDrag(const DragStart& start) : start_(start) {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    const std::optional<TrackSpot> first = track_spot_near(scene, start_.from);
    const std::optional<TrackSpot> second = track_spot_near(scene, at);
    from_ = first ? first->position : snapped_point(scene, start_.from);
    to_ = second ? second->position : snapped_ramp_end(scene, from_, at);
    corner_.reset();
    if (first && second) lean(*first, *second, snap_step(scene.camera));
    if (first && second && !corner_) lean(*second, *first, snap_step(scene.camera));
    const QString size = line_text(scene, to_ - from_);
    show_sketch(start_.view, {scene.camera.to_screen(from_), scene.camera.to_screen(to_)},
                corner_ ? tr("leaning, %1").arg(size) : size);
  }

  std::optional<InputError> finish() override {
    if (to_ == from_) return InputError(tr("Drag from one end to the other.").toStdString());
    const Vec2 along = to_.x < from_.x ? from_ - to_ : to_ - from_;
    Part beam = new_body(start_.view.current_scene(), BodyForm::Beam);
    beam.set(key::length, without_rounding_error(norm(along))).set(body_key::position, to_point((from_ + to_) / 2));
    if (along.y != 0) beam.set(body_key::angle, as_typed(std::atan2(along.y, along.x), dimension::angle));
    // Where it was drawn is where it was meant.
    return add_and_select(start_.document, beam, [&](World& world, std::size_t body) {
      if (corner_) write_lean(world, world.bodies[body], *corner_);
    });
  }

 private:
  void lean(const TrackSpot& floor, const TrackSpot& wall, double step) {
    const Vec2 corner{wall.position.x, floor.position.y};
    const Vec2 span{(floor.position.x - corner.x) * wall.normal.x, wall.position.y - corner.y};
    if (floor.normal.y < 1 - 1e-12 || std::abs(wall.normal.x) < 1 - 1e-12 || span.x <= 0 || span.y <= 0) return;
    const Vec2 round = turned({snap_to(norm(span), step), 0}, rounded_direction(std::atan2(span.y, span.x)));
    corner_ = corner;
    from_ = corner + Vec2{std::copysign(round.x, wall.normal.x), 0};
    to_ = corner + Vec2{0, round.y};
  }

  // As formulas of a slider, so that it touches the floor and the wall at any angle.
  void write_lean(World& world, Part& beam, Vec2 corner) const {
    std::string slope = "θ";
    for (int number = 2; std::ranges::count(world.parameters, slope, &Parameter::name) > 0; ++number)
      slope = "θ" + std::to_string(number);
    world.parameters.push_back({slope,
                                as_typed(std::atan2(to_.y - corner.y, std::abs(from_.x - corner.x)), dimension::angle),
                                "10°", "85°", "rad"});
    const auto half_way = [&](double start, bool is_ahead, const std::string& wave) {
      const std::string term = rounded_text(norm(to_ - from_) / 2, 12) + " " + wave + "(" + slope + ")";
      return exact_text(without_rounding_error(start)) + (is_ahead ? " + " : " - ") + term;
    };
    beam.set(body_key::position, {half_way(corner.x, from_.x > corner.x, "cos"), half_way(corner.y, true, "sin")})
        .set(body_key::angle, from_.x > corner.x ? "-" + slope : slope);
  }

  DragStart start_;
  Vec2 from_;
  Vec2 to_;
  std::optional<Vec2> corner_;  ///< of the floor and the wall, if it leans
};

class PolygonDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  explicit PolygonDrag(const DragStart& start) : start_(start), stroke_{start.from} {}

  void move_to(QPointF at) override { show_sketch(start_.view, stroke_ << at, {}, SketchLook::Stroke); }

  std::optional<InputError> finish() override {
    const Scene scene = start_.view.current_scene();
    Points corners;
    for (const Vec2 corner : polygon_of_stroke(scene, stroke_)) corners.push_back(to_point(corner));
    if (corners.size() < 3) return InputError(tr("Draw all round the shape, in one stroke.").toStdString());
    Part plate = new_body(scene, BodyForm::Polygon).set(body_key::points, corners).set(body_key::angle, 0.0);
    return add_and_select(start_.document, plate);
  }

 private:
  DragStart start_;
  QPolygonF stroke_;
};

}  // namespace

std::unique_ptr<Drag> drag_shape_handle(const DragStart& start, const Hit& handle) {
  return std::make_unique<ShapeHandleDrag>(start, handle);
}
std::unique_ptr<Drag> draw_beam(const DragStart& start) { return std::make_unique<BeamDrag>(start); }
std::unique_ptr<Drag> draw_polygon(const DragStart& start) { return std::make_unique<PolygonDrag>(start); }

}  // namespace fb
