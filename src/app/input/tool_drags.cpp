#include <QCoreApplication>
#include <algorithm>

#include "app/input/cable_route.h"
#include "app/input/drag.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/input/spots.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "document/rope_edits.h"
#include "document/round_numbers.h"
#include "elements/catalog.h"
#include "model/edits.h"

namespace fb {
namespace {

// A link that is drawn about parallel to the surface under its body is meant to be exactly so, whatever the grid says
// and however high a point is drawn.
void keep_along_the_surface(const Scene& scene, const Waypoint& held, Waypoint& anchor, QPointF finger) {
  if (!held.body || held.rim || held.offset != Vec2{} || anchor.body) return;
  const Vec2 drawn = in_world(finger - scene.discs[*held.body].centre);
  for (const ForceOnBody& force : scene.snapshot.forces) {
    if (force.body != *held.body || force.label.kind != ForceKind::Normal || force.force == Vec2{}) continue;
    const Vec2 normal = direction(force.force);
    if (std::abs(dot(drawn, normal)) > std::max(14.0, 0.09 * norm(drawn))) continue;
    anchor.position -= dot(anchor.position - held.position, normal) * normal;
    return;
  }
}

class LinkDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  LinkDrag(const DragStart& start, Tool tool) : start_(start), tool_(tool), stroke_{start.from} {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    stroke_ << at;
    route_ = tool_ == Tool::Cable ? cable_route(scene, stroke_)
                                  : std::vector{waypoint_at(scene, start_.from), waypoint_at(scene, at)};
    if (route_.size() == 2 && !route_.back().body && !route_.front().body)
      route_.back().position = snapped_ramp_end(scene, route_.front().position, at);
    if (route_.size() == 2) {
      keep_along_the_surface(scene, route_.front(), route_.back(), at);
      keep_along_the_surface(scene, route_.back(), route_.front(), start_.from);
    }
    QPolygonF line;
    double length = 0;
    for (std::size_t index = 0; index < route_.size(); ++index) {
      line << scene.camera.to_screen(route_[index].position);
      if (index > 0) length += norm(route_[index].position - route_[index - 1].position);
    }
    show_sketch(start_.view, line, length_text(scene, length));
  }

  std::optional<InputError> finish() override {
    Document& document = start_.document;
    if (route_.size() < 2 || std::ranges::adjacent_find(route_, {}, &Waypoint::position) != route_.end())
      return InputError(tr("Drag from one end to the other.").toStdString());
    for (Waypoint* end : ends_that_need_bodies()) {
      if (auto refusal = add_and_select(document, new_point(end->position))) return refusal;
      end->body = document.world().bodies.size() - 1;
    }
    Ends ends;
    for (const Waypoint& point : route_) {
      if (auto refusal = document.edit({}, [&](World& world) { ends.push_back(end_for(world, point)); }))
        return refusal;
    }
    if (auto refusal = widen_pulley(ends)) return refusal;
    if (auto refusal =
            add_and_select(document, new_link(document.world(), tool_, ends, start_.playback.recording().natural_rate)))
      return refusal;
    if (tool_ != Tool::Cable) return std::nullopt;
    const double pixel = 1 / start_.view.camera().scale();
    const RopeSizes sizes{56 * pixel, snap_to(32 * pixel, snap_step(start_.view.camera()))};
    return document.edit(tr("Add cable"), [&](World& world) {
      const std::size_t cable = world.constraints.size() - 1;
      keep_what_a_rope_means(world, cable, sizes, new_pulley({}).set(key::name, numbered_name(world, "pulley")));
      give_axles(world);
    });
  }

 private:
  static End end_for(World& world, const Waypoint& point) {
    if (point.body && point.rim) return Rim{world.bodies[*point.body].name(), *point.rim};
    return end_at(world, {point.body, point.position, point.offset});
  }

  // A wheel that a rope hangs over is meant to stay up.
  void give_axles(World& world) const {
    for (std::size_t index = 1; index + 1 < route_.size(); ++index) {
      const Waypoint& wheel = route_[index];
      if (!wheel.body || !wheel.rim || !moves_freely(world.bodies[*wheel.body]) ||
          world.bodies[*wheel.body].has(placing_key::on))
        continue;
      const std::string name = world.bodies[*wheel.body].name();
      const auto holds_it = [&](const Part& link) { return is_tied_to(link, name); };
      const bool pulls_down = direction(route_[index - 1].position - wheel.position).y +
                                  direction(route_[index + 1].position - wheel.position).y <
                              0;
      if (pulls_down && std::ranges::count_if(world.constraints, holds_it) == 1 &&
          std::ranges::none_of(world.forces, holds_it))
        add_part(world, Part(*find_kind(Section::Constraints, "pin"))
                            .set(key::name, numbered_name(world, "axle"))
                            .set(key::between, {name, to_point(wheel.position)}));
    }
  }

  // Weights on either side of one pulley are meant to hang straight, but an ideal pulley is a point. So it gives way to
  // one above each weight.
  std::optional<InputError> widen_pulley(Ends& ends) {
    constexpr double steepest_lean = 0.2;
    const World& world = start_.document.world();
    const std::optional<std::size_t> pulley = route_.size() == 3 ? route_[1].body : std::nullopt;
    if (!pulley || route_[1].rim || !world.bodies[*pulley].get(body_key::fixed)) return std::nullopt;
    const Vec2 top = route_[1].position;
    const auto hangs = [&](const Waypoint& end) {
      return end.body && std::abs(end.position.x - top.x) < steepest_lean * (top.y - end.position.y);
    };
    const auto uses_pulley = [&](const Part& link) { return is_tied_to(link, world.bodies[*pulley].name()); };
    if (!hangs(route_.front()) || !hangs(route_.back()) || route_.front().position.x == route_.back().position.x ||
        std::ranges::any_of(world.constraints, uses_pulley) || std::ranges::any_of(world.forces, uses_pulley))
      return std::nullopt;
    ends = {ends.front(), Point{route_.front().position.x, top.y}, Point{route_.back().position.x, top.y}, ends.back()};
    return start_.document.edit({}, [&](World& edited) { remove_part(edited, {Section::Bodies, *pulley}); });
  }

  // An end in empty space gets a body if it hangs from a pulley, or continues a chain, or if the link would hold
  // nothing. Any other is a fixed point.
  std::vector<Waypoint*> ends_that_need_bodies() {
    const World& world = start_.document.world();
    Waypoint& first = route_.front();
    Waypoint& last = route_.back();
    const auto can_move = [&](const Waypoint& point) { return point.body && moves_freely(world.bodies[*point.body]); };
    const auto is_held = [&](const Part& link) {
      return is_tied_to(link, world.bodies[first.body.value_or(0)].name());
    };
    const bool goes_down = last.position.y <= route_[route_.size() - 2].position.y;
    const bool continues_chain =
        can_move(first) && (tool_ == Tool::Rod || goes_down) &&
        (std::ranges::any_of(world.constraints, is_held) || std::ranges::any_of(world.forces, is_held));
    // A rope that is drawn down from a wheel's rim has a weight on it, and one that is drawn up hangs the wheel.
    const auto is_held_up = [&](const Waypoint& wheel) {
      return route_.size() > 2 || !world.bodies[wheel.body.value_or(0)].has(placing_key::on);
    };
    std::vector<Waypoint*> ends;
    if (!first.body && route_.size() > 2 && first.position.y < route_[1].position.y) ends.push_back(&first);
    const bool holds_nothing = ends.empty() && std::ranges::none_of(route_, can_move);
    if (!last.body &&
        (holds_nothing || (route_.size() > 2 || first.rim ? goes_down && is_held_up(first) : continues_chain)))
      ends.push_back(&last);
    return ends;
  }

  DragStart start_;
  Tool tool_;
  QPolygonF stroke_;
  std::vector<Waypoint> route_;
};

class ForceDrag : public Drag {
  Q_DECLARE_TR_FUNCTIONS(Drag)

 public:
  ForceDrag(const DragStart& start, std::size_t body)
      : start_(start), body_(body), spot_(spot_on(start.view.current_scene(), body, start.from)) {}

  void move_to(QPointF at) override {
    const Scene scene = start_.view.current_scene();
    const Disc disc = spot_.offset == Vec2{} ? scene.discs[body_] : Disc{scene.camera.to_screen(spot_.position)};
    force_ = snapped_vector(scene, arrow_from_rim(disc, at), scene.scales.force);
    show_sketch(start_.view,
                {disc.centre, disc.centre + on_screen(disc.radius * direction(force_) + scene.scales.force * force_)},
                format_quantity(norm(force_), unit_text(dimension::force, scene.world.units()), 3));
  }

  std::optional<InputError> finish() override {
    if (force_ == Vec2{}) return InputError(tr("Drag away from the body, the way the force pushes.").toStdString());
    std::string place;
    if (auto refusal =
            start_.document.edit({}, [&](World& world) { place = std::get<std::string>(end_at(world, spot_)); }))
      return refusal;
    return add_and_select(start_.document, new_constant_force(place, force_));
  }

 private:
  DragStart start_;
  std::size_t body_;
  FigureSpot spot_;
  Vec2 force_;
};

}  // namespace

std::unique_ptr<Drag> draw_link(const DragStart& start, Tool tool) { return std::make_unique<LinkDrag>(start, tool); }

void show_sketch(WorldView& view, const QPolygonF& line, const QString& words, SketchLook look) {
  view.set_overlay([line, words, look](QPainter& painter, const Scene& scene) {
    painter.setPen(round_pen(scene.colors.accent, 2.5, look == SketchLook::Stroke ? Qt::SolidLine : Qt::DashLine));
    draw_polyline(painter, line, scene.camera.viewport());
    painter.setPen(round_pen(scene.colors.accent, 2.5));
    painter.setBrush(scene.colors.surface);
    for (const QPointF point : look == SketchLook::Stroke ? QPolygonF() : line) painter.drawEllipse(point, 5, 5);
    paint_callout(painter, scene, line.back(), words);
  });
}

QString length_text(const Scene& scene, double length) {
  return format_quantity(length, unit_text(dimension::length, scene.world.units()), 3);
}

std::unique_ptr<Drag> draw_force(const DragStart& start, std::size_t body) {
  return std::make_unique<ForceDrag>(start, body);
}

}  // namespace fb
