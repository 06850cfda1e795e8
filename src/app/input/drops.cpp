#include "app/input/drops.h"

#include <QCoreApplication>
#include <QLocale>
#include <QPainter>
#include <algorithm>

#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/style/label.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "app/view/world_view.h"
#include "compile/compile.h"
#include "document/document.h"
#include "document/pair_edits.h"
#include "document/placing_edits.h"
#include "document/rope_edits.h"
#include "document/round_numbers.h"
#include "engine/core/system.h"
#include "geometry/nearest.h"
#include "model/edits.h"

namespace fb {
namespace {

struct Drops {
  Q_DECLARE_TR_FUNCTIONS(Drag)
};

// In pixels.
constexpr double plumb_pull = 18;
constexpr double corner_pull = 56;
constexpr double pulley_overhang = 32;

std::optional<Drop> at_end_of_slope(const Scene& scene, const Part& pulley, Vec2 point) {
  const double pixel = 1 / scene.camera.scale();
  std::vector<SlopeEnd> ends = slope_ends_near(scene.system, point, corner_pull * pixel);
  std::erase_if(ends, [&](const SlopeEnd& end) { return end.outward.y < -1e-9 && !body_on(scene.system, end); });
  if (!pulley.get(body_key::pulley) || !pulley.get(body_key::fixed) || ends.empty()) return std::nullopt;
  const SlopeEnd end = ends.front();
  const double overhang = pulley.has(placing_key::overhang)
                              ? std::abs(scene.system.parameters.evaluate(pulley, placing_key::overhang))
                              : snap_to(pulley_overhang * pixel, snap_step(scene.camera));
  const QString track = to_qt(scene.world.tracks[end.track].name());
  const std::optional<std::size_t> block = body_on(scene.system, end);
  if (!block) return Drop{end.pulley_place(0, overhang), Drops::tr("at the end of %1").arg(track), end.corner};
  const Vec2 centre = scene.system.start.position(*block);
  return Drop{end.pulley_place(dot(centre - end.corner, end.normal), overhang),
              Drops::tr("rope parallel to %1").arg(track), centre,
              [=](World& world, std::size_t body) { seat_pulley(world.bodies[body], world, *block, end, overhang); }};
}

/// The fixed pulleys, and the fixed points to which the body is tied.
Ends supports_for(const World& world, const Part& body) {
  Ends supports;
  for (const Section section : {Section::Constraints, Section::Forces}) {
    for (const Part& link : world.list(section)) {
      const Ends ends =
          link.kind().key == "pin" || link.kind().key == "weld" || body.name().empty() ? Ends() : ends_of(link);
      for (const auto& [own, next] : ends.size() < 2 ? std::vector<std::pair<End, End>>()
                                                     : std::vector{std::pair(ends.front(), ends[1]),
                                                                   std::pair(ends.back(), ends[ends.size() - 2])}) {
        if (own == End(body.name()) && std::holds_alternative<Point>(next)) supports.push_back(next);
      }
    }
  }
  for (const Part& other : world.bodies) {
    const bool is_tied = std::ranges::any_of(world.constraints, [&](const Part& link) {
      return is_tied_to(link, other.name()) && is_tied_to(link, body.name());
    });
    if (other.get(body_key::fixed) && (other.get(body_key::pulley) || is_tied) &&
        other.get(placing_key::level) != (body.name().empty() ? " " : body.name()))
      supports.emplace_back(other.name());
  }
  return supports;
}

std::optional<Drop> hanging_plumb(const Scene& scene, const Part& body, QPointF pixel) {
  if (!moves_freely(body) || scene.system.parameters.gravity() <= 0 ||
      scene.world.settings.get(settings_key::start) == "equilibrium")
    return std::nullopt;
  for (const End& support : supports_for(scene.world, body)) {
    const Vec2 top = scene.place_of(support);
    const QPointF away = pixel - scene.camera.to_screen(top);
    if (std::abs(away.x()) > plumb_pull || away.y() < 2 * plumb_pull) continue;
    const double distance = snap_to(away.y() / scene.camera.scale(), snap_step(scene.camera));
    const std::string name = body_at(support);
    return Drop{top - Vec2{0, distance},
                name.empty() ? Drops::tr("hangs plumb") : Drops::tr("hangs plumb under %1").arg(to_qt(name)), top,
                [support, body](World& world, std::size_t index) {
                  const bool was_from_it = body.get(placing_key::from) == Ends{support};
                  if (!was_from_it || !follow_with_placing(world, *compile(world), index, body))
                    place_from_end(world, *compile(world), index, support);
                }};
  }
  return std::nullopt;
}

// Two wheels at one place on a slope are to race, side by side.
std::optional<Drop> beside_a_rival(const Scene& scene, const Part& body, QPointF pixel) {
  const auto is_wheel = [](const Part& part) {
    return part.has(body_key::shape) && part.has(body_key::radius) && !part.has(key::length) && moves_freely(part);
  };
  for (std::size_t index = 0; index < scene.discs.size() && is_wheel(body); ++index) {
    const Part& rival = scene.world.bodies[index];
    if (rival.name() == body.name() || !rival.has(placing_key::on) || !is_wheel(rival) ||
        length_of(pixel - scene.discs[index].centre) > std::max(12.0, 0.6 * scene.discs[index].radius))
      continue;
    return Drop{scene.snapshot.bodies[index].position, Drops::tr("side by side with %1").arg(to_qt(rival.name())),
                std::nullopt, [rival](World& world, std::size_t own) {
                  Part& racer = world.bodies[own].set(placing_key::on, rival.get(placing_key::on));
                  for (const Key<Scalar> key : placing_key::places_on_a_track) {
                    if (rival.has(key)) racer.set(key, rival.get(key));
                  }
                  if (world.settings.get(settings_key::collisions))
                    set_pair_rule(world, {.first = rival.name(), .second = racer.name(), .collides = false});
                }};
  }
  return std::nullopt;
}

std::optional<Drop> on_a_box(const Scene& scene, const Part& body, Vec2 point) {
  const ParameterValues& values = scene.system.parameters;
  if (!scene.system.body_contact || !moves_freely(body) || body.has(key::length) || body.has(body_key::points) ||
      body.has(body_key::angle))
    return std::nullopt;
  const double height = values.evaluate(body, body_key::radius) + values.evaluate(body, body_key::size).y / 2;
  for (std::size_t index = 0; index < scene.discs.size(); ++index) {
    const Part& box = scene.world.bodies[index];
    const BodyState& state = scene.snapshot.bodies[index];
    const Vec2 half = values.evaluate(box, body_key::size) / 2;
    const Vec2 local = turned(point - state.position, -state.angle);
    const bool hangs_from_it =
        !box.get(placing_key::from).empty() && body_at(box.get(placing_key::from).front()) == body.name();
    if (!box.has(body_key::size) || box.name() == body.name() || hangs_from_it || std::abs(state.angle) > 1 ||
        std::abs(local.x) > half.x || local.y < 0.3 * half.y ||
        local.y > half.y + height + plumb_pull / scene.camera.scale())
      continue;
    const double along =
        std::abs(local.x) * scene.camera.scale() < plumb_pull ? 0 : snap_to(local.x, snap_step(scene.camera));
    return Drop{state.position + turned({along, half.y + height}, state.angle),
                Drops::tr("on %1").arg(to_qt(box.name())), std::nullopt,
                [name = box.name(), angle = state.angle](World& world, std::size_t own) {
                  if (angle != 0 && world.bodies[own].has(body_key::size))
                    world.bodies[own].set(body_key::angle, angle);
                  if (angle == 0) world.bodies[own].reset(body_key::angle.name);
                  place_from_end(world, *compile(world), own, name);
                }};
  }
  return std::nullopt;
}

/// The piece of track that a body of this reach touches there.
std::optional<std::pair<std::size_t, Piece>> track_under(const Scene& scene, const Part& body, Vec2 position) {
  const ParameterValues& values = scene.system.parameters;
  const double reach = values.evaluate(body, body_key::radius) + values.evaluate(body, body_key::size).y / 2 +
                       0.01 / scene.camera.scale();
  for (std::size_t index = 0; index < scene.world.tracks.size() && moves_freely(body); ++index) {
    const Track& track = scene.system.surfaces[index].track;
    const std::optional<NearestPiece> closest =
        acts_on(scene.world.tracks[index], body) ? nearest_piece(track, position, reach) : std::nullopt;
    if (closest) return std::pair(index, track.piece(closest->id));
  }
  return std::nullopt;
}

// A radius changes the answer on a curve and at the end of a rope, so a point there stays one.
bool may_grow(const World& world, const Part& body) {
  const std::optional<PartRef> track = world.find(body.get(placing_key::on));
  const auto is_curved = [](const Part& part) {
    return part.has(track_key::segments) || part.has_members_of("arc") || part.get(track_key::spline) ||
           part.has(track_key::fillet);
  };
  const auto holds_it = [&](const Part& link) { return is_tied_to(link, body.name()); };
  const auto has_arc = [&](const Part& part) {
    return is_curved(part) && (!part.has(track_key::segments) ||
                               std::ranges::any_of(part.get(track_key::segments),
                                                   [](const Segment& each) { return each.radius.has_value(); }));
  };
  return moves_freely(body) && !body.has(body_key::radius) && !body.has(body_key::shape) &&
         !(track && has_arc(world.part(*track))) && std::ranges::none_of(world.constraints, holds_it);
}

}  // namespace

Drop drop_at(const Scene& scene, const Part& body, QPointF pixel) {
  const Vec2 point = scene.camera.to_world(pixel);
  const Vec2 resting = resting_place(scene, body, pixel);
  const auto under = track_under(scene, body, resting);
  const bool is_on_a_wall =
      under && std::abs(under->second.start_tangent.x) < 0.15 && !is_wire(scene.world.tracks[under->first]);
  for (const std::optional<Drop>& meant :
       {at_end_of_slope(scene, body, point), beside_a_rival(scene, body, pixel), on_a_box(scene, body, point),
        under && !is_on_a_wall ? std::nullopt : hanging_plumb(scene, body, pixel)}) {
    if (meant) return *meant;
  }
  return {resting, under ? Drops::tr("on %1").arg(to_qt(scene.world.tracks[under->first].name())) : QString()};
}

void show_drop(WorldView& view, const Drop& drop) {
  view.set_overlay([drop](QPainter& painter, const Scene& scene) {
    painter.setPen(round_pen(scene.colors.accent, 1.5, Qt::DashLine));
    if (drop.guide)
      draw_polyline(painter, {scene.camera.to_screen(*drop.guide), scene.camera.to_screen(drop.position)},
                    scene.camera.viewport());
    paint_callout(painter, scene, scene.camera.to_screen(drop.position) - QPointF(0, 12), drop.hint);
  });
}

std::optional<InputError> add_dropped(Document& document, const Scene& scene, Part body, QPointF pixel) {
  const Drop drop = drop_at(scene, body, pixel);
  return add_and_select(document, body.set(body_key::position, to_point(drop.position)), drop.keep);
}

std::optional<InputError> add_body(Document& document, const Scene& scene, BodyForm form, QPointF pixel,
                                   QString& remark) {
  Part body = new_body(scene, form);
  const World& world = scene.world;
  const auto could_be_hit = [&](const Part& other) {
    return moves_freely(other) && (may_grow(world, other) || other.has(body_key::shape) || other.has(body_key::radius));
  };
  const auto under = track_under(scene, body, drop_at(scene, body, pixel).position);
  const bool is_on_a_curve =
      under && (under->second.shape != PieceShape::Line ||
                !may_grow(world, Part(body).set(placing_key::on, world.tracks[under->first].name())));
  if (form != BodyForm::Plain || body.has(body_key::radius) || is_on_a_curve || !scene.system.body_contact ||
      std::ranges::none_of(world.bodies, could_be_hit))
    return add_dropped(document, scene, body, pixel);

  // Two points would pass through each other.
  const double radius = round_down(20 / scene.camera.scale());
  const QString size = length_text(scene, radius);
  const Drop drop = drop_at(scene, body.set(body_key::radius, radius), pixel);
  QStringList grown;
  auto refusal = add_and_select(document, body.set(body_key::position, to_point(drop.position)),
                                [&](World& edited, std::size_t added) {
                                  for (Part& other : edited.bodies) {
                                    if (!may_grow(edited, other)) continue;
                                    other.set(body_key::radius, radius);
                                    grown << to_qt(other.name());
                                  }
                                  grown << to_qt(edited.bodies[added].name());
                                  if (drop.keep) return drop.keep(edited, added);
                                  follow_with_placing(edited, *compile(edited), added, Part(body_kind()));
                                });
  if (!refusal && grown.size() > 1)
    remark = Drops::tr("%1 have a radius of %2, so that they collide. For a true point, choose Point.")
                 .arg(QLocale().createSeparatedList(grown), size);
  return refusal;
}

}  // namespace fb
