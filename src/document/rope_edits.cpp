#include "document/rope_edits.h"

#include <algorithm>
#include <cmath>

#include "compile/compile.h"
#include "document/round_numbers.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "geometry/nearest.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr double steepest_plumb_line = 0.34;  // the tangent of 19°
constexpr double least_upward = 0.15;         // of the normal of what a body can lie on

/// An end of a rope that is the middle of a free body, and the place in its route of the turn next to it.
struct RopeEnd {
  std::size_t body = 0;
  std::size_t turn = 0;
};

std::vector<RopeEnd> free_ends(const World& world, const Ends& route) {
  std::vector<RopeEnd> found;
  for (const auto& [end, turn] :
       {std::pair<End, std::size_t>(route.front(), 1), std::pair<End, std::size_t>(route.back(), route.size() - 2)}) {
    const auto* name = std::get_if<std::string>(&end);
    const std::optional<PartRef> body = name != nullptr ? world.find(*name) : std::nullopt;
    if (body && moves_freely(world.part(*body))) found.push_back({body->index, turn});
  }
  return found;
}

bool lies_on(const System& system, std::size_t body, const SlopeEnd& end) {
  const Vec2 way = system.start.position(body) - end.corner;
  const double slack = 1e-6 * end.length;
  return std::abs(dot(way, end.normal)) <= system.nodes[body].reach + slack && dot(way, end.normal) >= -slack &&
         dot(way, end.outward) < 0 && dot(way, end.outward) >= -end.length - slack;
}

bool is_supported(const System& system, std::size_t body) {
  const Vec2 centre = system.start.position(body);
  for (std::size_t track = 0; track < system.surfaces.size(); ++track) {
    const std::optional<TrackPoint> foot =
        nearest_on_track(system, track, centre, system.nodes[body].reach + 1e-6 * (1e-3 + norm(centre)));
    if (foot && foot->normal.y > least_upward &&
        dot(centre - foot->position, foot->normal) >= 0.999 * norm(centre - foot->position) - 1e-9)
      return true;
  }
  return false;
}

/// A fixed point, or a fixed pulley.
std::optional<Vec2> place_of_turn(const System& system, const End& turn) {
  if (const auto* point = std::get_if<Point>(&turn)) return system.parameters.evaluate(*point, dimension::length);
  const std::optional<PartRef> body = system.world.find(body_at(turn));
  const bool is_pulley =
      body && system.world.part(*body).get(body_key::fixed) && system.world.part(*body).get(body_key::pulley);
  return is_pulley ? std::optional(system.start.position(body->index)) : std::nullopt;
}

// Over a peak, the pulley is where the two ropes meet.
void put_between_slopes(World& world, const System& system, Ends& route,
                        const std::vector<std::pair<RopeEnd, SlopeEnd>>& slopes) {
  const Vec2 first = system.start.position(slopes[0].first.body);
  const Vec2 second = system.start.position(slopes[1].first.body);
  const Vec2 place = first + cross(second - first, slopes[1].second.outward) /
                                 cross(slopes[0].second.outward, slopes[1].second.outward) * slopes[0].second.outward;
  if (!is_finite(place)) return;
  const std::optional<PartRef> pulley = world.find(body_at(route[1]));
  if (pulley) move_body(world, pulley->index, place);
  if (!pulley) route[1] = to_point(place);
}

}  // namespace

Vec2 SlopeEnd::pulley_place(double height, double overhang) const {
  return corner + height * normal + (std::copysign(overhang, outward.x) - height * normal.x) / outward.x * outward;
}

std::vector<SlopeEnd> slope_ends_near(const System& system, Vec2 point, double reach) {
  std::vector<SlopeEnd> ends;
  for (std::size_t index = 0; index < system.surfaces.size(); ++index) {
    const Track& track = system.surfaces[index].track;
    if (system.surfaces[index].is_wire || system.surfaces[index].frame) continue;
    for (const PieceId id : visible_pieces(track, Box{point, point}.grown(reach))) {
      const Piece& line = track.piece(id);
      const Vec2 normal = track.front() * left_of(line.start_tangent);
      if (line.shape != PieceShape::Line || line.endless_after || normal.y < least_upward) continue;
      for (const Toward toward : {Toward::Start, Toward::Finish}) {
        const Vec2 corner = toward == Toward::Start ? line.start : line.end;
        const std::optional<Neighbour> next = track.neighbour(id, toward, 0);
        if (norm(corner - point) > reach || (next && (next->joint == Joint::Smooth || track.is_concave(next->joint))))
          continue;
        ends.push_back({index, corner, toward == Toward::Start ? -line.start_tangent : line.start_tangent, normal,
                        norm(line.end - line.start)});
      }
    }
  }
  std::ranges::stable_sort(ends, {}, [&](const SlopeEnd& end) { return norm(end.corner - point); });
  return ends;
}

std::optional<std::size_t> body_on(const System& system, const SlopeEnd& end) {
  std::optional<std::size_t> nearest;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (!system.is_free(body) || !lies_on(system, body, end)) continue;
    if (!nearest || dot(system.start.position(body) - system.start.position(*nearest), end.outward) > 0) nearest = body;
  }
  return nearest;
}

void seat_pulley(Part& pulley, const World& world, std::size_t block, const SlopeEnd& end, double overhang) {
  pulley.reset_members_of(body_key::position.name);
  pulley.set(placing_key::on, world.tracks[end.track].name())
      .set(placing_key::level, world.bodies[block].name())
      .set(placing_key::overhang, std::copysign(overhang, end.outward.x));
}

void keep_what_a_rope_means(World& world, std::size_t cable, const RopeSizes& sizes, const Part& pulley) {
  Ends route = ends_of(world.constraints.at(cable));
  const std::vector<RopeEnd> ends = free_ends(world, route);
  const std::shared_ptr<const System> drawn = compile(world);
  std::vector<std::pair<RopeEnd, SlopeEnd>> slopes;
  std::vector<RopeEnd> hanging;
  double widest = 0;
  for (const RopeEnd& end : ends) {
    const std::optional<Vec2> turn = route.size() > 2 ? place_of_turn(*drawn, route[end.turn]) : std::nullopt;
    const std::vector<SlopeEnd> nearby =
        turn ? slope_ends_near(*drawn, *turn, sizes.reach + 2 * drawn->nodes[end.body].reach) : std::vector<SlopeEnd>();
    const auto slope =
        std::ranges::find_if(nearby, [&](const SlopeEnd& each) { return lies_on(*drawn, end.body, each); });
    if (slope != nearby.end()) slopes.emplace_back(end, *slope);
    if (slope != nearby.end() || is_supported(*drawn, end.body)) continue;
    hanging.push_back(end);
    widest = std::max(widest, drawn->nodes[end.body].reach);
  }
  if (slopes.size() == 2 && route.size() == 3) {
    put_between_slopes(world, *drawn, route, slopes);
    slopes.clear();
  }
  const Ends drawn_route = route;
  for (const auto& [end, slope] : slopes) {
    if (std::holds_alternative<Point>(route[end.turn])) route[end.turn] = world.part(add_part(world, pulley)).name();
    const double overhang = snap_to(sizes.overhang + std::max(0.0, widest - sizes.overhang / 2), sizes.overhang / 10);
    seat_pulley(world.part(world.find(body_at(route[end.turn])).value_or(PartRef{})), world, end.body, slope, overhang);
  }
  world.constraints[cable].set(key::through, route);

  for (const RopeEnd& end : hanging) {
    const std::optional<PartRef> support = world.find(body_at(route[end.turn]));
    const bool is_rim = std::holds_alternative<Rim>(route[end.turn]);
    // Two weights under one point cannot both be plumb.
    if (!support ||
        (!is_rim && (!world.part(*support).get(body_key::pulley) || (hanging.size() == 2 && route.size() == 3))))
      continue;
    const Vec2 top = place_of_turn(*drawn, drawn_route[end.turn])
                         .value_or(drawn->start.position(std::min(support->index, drawn->body_count() - 1)));
    const Vec2 drop = top - drawn->start.position(end.body);
    if (std::abs(drop.x) >= steepest_plumb_line * drop.y + (is_rim ? drawn->nodes[support->index].radius : 0) ||
        drop.y <= 0)
      continue;
    Part& weight = world.bodies[end.body];
    weight.reset_members_of(body_key::position.name);
    weight.reset(body_key::angle.name);
    weight.set(placing_key::from, {End(world.part(*support).name())})
        .set(placing_key::distance, snap_to(drop.y, sizes.overhang / 10));
  }
}

}  // namespace fb
