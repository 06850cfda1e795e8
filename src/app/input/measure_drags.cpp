#include <QCoreApplication>
#include <QtMath>

#include "app/input/drag.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/input/spots.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/view/annotations.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "model/display_kinds.h"
#include "model/edits.h"

// Drags that change how a world is measured, and nothing in its run.
namespace fb {
namespace {

class MeasureDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  MeasureDrag(const DragStart& start, Tool tool)
      : start_(start), tool_(tool), first_(spot_near(start.view.current_scene(), start.from)) {}

  // A protractor measures from the level, or from the plumb line if that is nearer.
  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    spots_ = {first_, spot_near(scene, at)};
    const Vec2 reach = spots_.back().position - first_.position;
    QString words = length_text(scene, norm(reach));
    if (tool_ == Tool::Protractor) {
      const Vec2 base = -reach.y > std::abs(reach.x) ? Vec2{0, -1} : Vec2{std::copysign(1.0, reach.x), 0};
      const Vec2 arm =
          first_.position + snap_step(scene.camera) * std::round(norm(reach) / snap_step(scene.camera)) * base;
      spots_.insert(spots_.begin(), {std::nullopt, arm, {}});
      words = AngleMark{{}, base, reach}.label();
    }
    QPolygonF line;
    for (const FigureSpot& spot : spots_) line << scene.camera.to_screen(spot.position);
    show_sketch(start_.view, line, words);
  }

  std::optional<InputError> finish() override {
    if (spots_.empty() || spots_.back().position == first_.position)
      return InputError(tr("Drag from one end to the other.").toStdString());
    Ends ends;
    if (auto refusal = start_.document.edit({}, [&](World& world) {
          for (const FigureSpot& spot : spots_) ends.push_back(end_at(world, spot));
        }))
      return refusal;
    return add_and_select(start_.document, tool_ == Tool::Ruler ? Part(ruler_kind()).set(key::between, ends)
                                                                : Part(protractor_kind()).set(key::through, ends));
  }

 private:
  DragStart start_;
  Tool tool_;
  FigureSpot first_;
  std::vector<FigureSpot> spots_;
};

class AnnotationDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  AnnotationDrag(const DragStart& start, const Hit& end)
      : start_(start),
        end_(end),
        bodies_(start.document.world().bodies),
        grip_offset_(ends_on_screen(start.view.current_scene(), end.part.index).at(static_cast<qsizetype>(end.end)) -
                     start.from) {}

  void move_to(QPointF at) override {
    const FigureSpot spot = spot_near(start_.view.current_scene(), at + grip_offset_);
    start_.document.edit(tr("Move annotation"), [&](World& world) {
      world.bodies = bodies_;  // without the marks that it made on its way
      Ends ends = ends_of(world.part(end_.part));
      ends.at(end_.end) = end_at(world, spot);
      world.part(end_.part).set(key_of_ends(world.part(end_.part)), ends);
    });
    show_sketch(start_.view, {at}, spot.body ? tr("follows %1").arg(to_qt(bodies_[*spot.body].name())) : QString(),
                SketchLook::Stroke);
  }

 private:
  DragStart start_;
  Hit end_;
  std::vector<Part> bodies_;
  QPointF grip_offset_;
};

class ZeroLineDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  explicit ZeroLineDrag(const DragStart& start) : start_(start) {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    const double height = snapped_point(scene, at).y;
    const QString words = tr("U = 0 at y = %1").arg(length_text(scene, height));
    start_.document.edit(tr("Move the zero of energy"),
                         [&](World& world) { world.view.set(view_key::energy_zero, height); });
    show_sketch(start_.view, {at}, words, SketchLook::Stroke);
  }

 private:
  DragStart start_;
};

}  // namespace

std::unique_ptr<Drag> draw_measure(const DragStart& start, Tool tool) {
  return std::make_unique<MeasureDrag>(start, tool);
}
std::unique_ptr<Drag> drag_annotation(const DragStart& start, const Hit& end) {
  return std::make_unique<AnnotationDrag>(start, end);
}
std::unique_ptr<Drag> drag_zero_line(const DragStart& start) { return std::make_unique<ZeroLineDrag>(start); }

}  // namespace fb
