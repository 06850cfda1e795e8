#include "document/track_splitting.h"

#include <algorithm>
#include <numbers>

#include "compile/compile.h"
#include "document/placing_edits.h"
#include "document/track_edits.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "model/edits.h"

namespace fb {

bool can_split_track(const World& world, std::size_t track) {
  const Part& part = world.tracks.at(track);
  const std::vector<LaidSegment> segments = segments_of(world, track);
  const auto turns_back = [&](const LaidSegment& one) {
    return std::ranges::any_of(segments, [&](const LaidSegment& other) {
      return std::max(one.from, one.to) - std::min(other.from, other.to) > std::numbers::pi + 1e-9;
    });
  };
  const auto has_a_slider = [](const TrackDimension& dimension) { return !dimension.parameter.empty(); };
  const auto is_levelled_on_it = [&](const Part& body) {
    return body.get(placing_key::on) == part.name() && body.has(placing_key::level);
  };
  return segments.size() > 1 && !is_wire(part) && !part.has(track_key::carrier) &&
         std::ranges::none_of(segments, turns_back) &&
         std::ranges::none_of(dimensions_of(world, track), has_a_slider) &&
         std::ranges::none_of(world.bodies, is_levelled_on_it);
}

void split_track(World& world, std::size_t track) {
  const Part whole = world.tracks.at(track);
  const std::size_t first = world.tracks.size();
  for (const LaidSegment& segment : segments_of(world, track)) {
    Part piece = whole;
    piece.reset(key::name.name);
    piece.reset(track_key::origin_after.name);
    write_segments(piece, std::span(&segment, 1), 0);
    add_part(world, piece);
  }
  const std::shared_ptr<const System> system = compile(world);
  for (std::size_t body = 0; body < world.bodies.size(); ++body) {
    if (world.bodies[body].get(placing_key::on) != whole.name()) continue;
    const Vec2 centre = system->start.position(body);
    const auto distance_to = [&](std::size_t piece) {
      const std::optional<TrackPoint> foot =
          nearest_on_track(*system, piece, centre, 2 * system->nodes[body].reach + system->nominal_length);
      return foot ? norm(foot->position - centre) : infinity;
    };
    std::size_t nearest = first;
    for (std::size_t piece = first + 1; piece < world.tracks.size(); ++piece) {
      if (distance_to(piece) < distance_to(nearest)) nearest = piece;
    }
    const Part before = world.bodies[body];
    place_on_track(world, *system, body, nearest);
    if (before.has(body_key::angle)) world.bodies[body].set(body_key::angle, before.get(body_key::angle));
  }
  world.tracks.erase(world.tracks.begin() + static_cast<std::ptrdiff_t>(track));
  rename_part(world, {Section::Tracks, first - 1}, whole.name());
}

}  // namespace fb
