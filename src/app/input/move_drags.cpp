#include <QCoreApplication>
#include <algorithm>

#include "app/input/drag.h"
#include "app/input/drops.h"
#include "app/input/snapping.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/follow_parameters.h"
#include "document/pin_edits.h"
#include "document/placing_edits.h"
#include "document/present_state.h"
#include "document/track_edits.h"
#include "engine/run/simulation.h"
#include "model/amount.h"
#include "model/display_kinds.h"
#include "model/edits.h"

namespace fb {
namespace {

// Gives the others the velocities that rods and cables force on them, and leaves their formulas alone if there is none.
void set_velocities(World& world, const Snapshot& start, const std::vector<Vec2>& velocities, std::size_t dragged) {
  for (std::size_t body = 0; body < velocities.size(); ++body) {
    const double change = norm(velocities[body] - start.bodies[body].velocity);
    if (moves_freely(world.bodies[body]) && change > 1e-10 * norm(velocities[dragged]))
      set_velocity(world, body, velocities[body]);
  }
}

class BodyDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  BodyDrag(const DragStart& start, std::size_t body)
      : start_(start),
        body_(body),
        earlier_(start.document.world()),
        grip_offset_(start.view.camera().to_screen(start.document.start().bodies[body].position) - start.from) {}

  void move_to(QPointF at) override {
    Document& document = start_.document;
    drop_ = drop_at(start_.view.current_scene(), earlier_.bodies[body_], at + grip_offset_);
    show_drop(start_.view, drop_);
    document.edit(tr("Move body"), [&](World& world) {
      pin_spring_lengths(world, document.start(), body_);
      move_body(world, body_, drop_.position);
      carry_pins(world, document.start(), body_);
    });
  }

  // In the new place its rods or its wire may allow other velocities. Writing down those that the engine has made of
  // the old ones spares the user a warning about a start that they never typed.
  std::optional<InputError> finish() override {
    Document& document = start_.document;
    return document.edit(tr("Move body"), [&](World& world) {
      adopt_velocities(world, document.start());
      const Point was = earlier_.bodies[body_].get(body_key::position);
      const bool has_formulas = !is_bare(was.x) || !is_bare(was.y);
      if (drop_.keep && !has_formulas) {
        drop_.keep(world, body_);
      } else if (!follow_with_placing(world, *document.system(), body_, placing_to_follow())) {
        follow_with_parameters(world, body_, body_key::position, was);
      }
      restore_formulas_of_marks(world, earlier_);
    });
  }

 private:
  // A body stays placed from what it is tied to, but not from what it only stood on or hung under.
  [[nodiscard]] Part placing_to_follow() const {
    Part earlier = earlier_.bodies[body_];
    const std::string support = earlier.has(placing_key::from) ? body_at(earlier.get(placing_key::from).front()) : "";
    const auto ties_them = [&](const Part& link) {
      return is_tied_to(link, support) && is_tied_to(link, earlier.name());
    };
    const bool is_loose = !support.empty() && std::ranges::none_of(earlier_.constraints, ties_them) &&
                          std::ranges::none_of(earlier_.forces, ties_them);
    if (is_loose && is_bare(earlier.get(placing_key::distance))) earlier.reset_members_of(body_key::position.name);
    return earlier;
  }

  DragStart start_;
  std::size_t body_;
  World earlier_;
  Drop drop_;
  QPointF grip_offset_;
};

class VelocityDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  VelocityDrag(const DragStart& start, std::size_t body, Handle handle)
      : start_(start),
        body_(body),
        earlier_(start.document.world().bodies[body]),
        simulation_(start.document.system()) {
    const std::optional<QPointF> tip = start.view.current_scene().velocity_tip(body);
    if (handle == Handle::VelocityTip && tip) grip_offset_ = *tip - start.from;
  }

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    const QPointF arrow = arrow_from_rim(scene.discs[body_], at + grip_offset_);
    const Vec2 wanted = snapped_vector(scene, arrow, scene.scales.velocity);
    std::vector<Vec2> velocities = simulation_.velocities_with(body_, wanted);
    if (norm(velocities[body_] - wanted) <= 1e-10 * norm(wanted)) velocities[body_] = wanted;
    start_.document.edit(tr("Set velocity"),
                         [&](World& world) { set_velocities(world, start_.document.start(), velocities, body_); });
  }

  std::optional<InputError> finish() override {
    return start_.document.edit(tr("Set velocity"), [&](World& world) {
      if (!follow_with_speed_and_angle(world, *start_.document.system(), body_, earlier_))
        follow_with_parameters(world, body_, body_key::velocity, earlier_.get(body_key::velocity));
    });
  }

 private:
  DragStart start_;
  std::size_t body_;
  Part earlier_;
  Simulation simulation_;
  QPointF grip_offset_;
};

class AnchorDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  AnchorDrag(const DragStart& start, const Hit& anchor) : start_(start), anchor_(anchor) {
    for (const LinkState& link : start.document.start().links) {
      if (link.part == anchor.part) grip_offset_ = start.view.camera().to_screen(link.points[anchor.end]) - start.from;
    }
  }

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    // A launcher is meant to lie along its slope.
    const bool is_launcher = scene.world.part(anchor_.part).kind().key == "free_spring";
    const Vec2 place = (is_launcher ? snapped_to_track : snapped_point)(scene, at + grip_offset_);
    start_.document.edit(tr("Move anchor"),
                         [&](World& world) { move_anchor(world, anchor_.part, anchor_.end, place); });
  }

  std::optional<InputError> finish() override {
    Document& document = start_.document;
    return document.edit(tr("Move anchor"), [&](World& world) { adopt_velocities(world, document.start()); });
  }

 private:
  DragStart start_;
  Hit anchor_;
  QPointF grip_offset_;
};

class CornerDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  CornerDrag(const DragStart& start, const Hit& corner)
      : start_(start),
        corner_(corner),
        grip_offset_(start.view.current_scene().corners().value(static_cast<qsizetype>(corner.end), start.from) -
                     start.from),
        points_(start.document.world().part(corner.part).get(track_key::points)) {}

  void move_to(QPointF at) override {
    if (points_.empty() && corner_.part.section == Section::Tracks) return move_handle(at + grip_offset_);
    const auto snap = points_.empty() ? snapped_to_track : snapped_point;
    const Point place = to_point(snap(start_.view.current_scene(), at + grip_offset_));
    start_.document.edit(tr("Move corner"), [&](World& world) {
      Part& part = world.part(corner_.part);
      if (points_.empty()) {
        part.set(key::tip, place);
        return;
      }
      // The two ends of a closed track move together.
      Points moved = points_;
      std::ranges::replace(moved, points_.at(corner_.end), place);
      part.set(track_key::points, std::move(moved));
      keep_bodies_on(world, corner_.part.index);
    });
  }

 private:
  void move_handle(QPointF at) {
    const Camera& camera = start_.view.camera();
    const double step = start_.document.world().view.get(view_key::snap) ? snap_step(camera) : 0;
    start_.document.edit(tr("Reshape track"), [&](World& world) {
      move_track_handle(world, corner_.part.index, corner_.end, camera.to_world(at), step);
    });
  }
  DragStart start_;
  Hit corner_;
  QPointF grip_offset_;
  Points points_;
};

}  // namespace

std::unique_ptr<Drag> drag_corner(const DragStart& start, const Hit& corner) {
  return std::make_unique<CornerDrag>(start, corner);
}

std::unique_ptr<Drag> drag_body(const DragStart& start, std::size_t body) {
  return std::make_unique<BodyDrag>(start, body);
}

std::unique_ptr<Drag> drag_velocity(const DragStart& start, std::size_t body, Handle handle) {
  return std::make_unique<VelocityDrag>(start, body, handle);
}

std::unique_ptr<Drag> drag_anchor(const DragStart& start, const Hit& anchor) {
  return std::make_unique<AnchorDrag>(start, anchor);
}

}  // namespace fb
