#include "app/input/stroke_layout.h"

#include <algorithm>
#include <numbers>

#include "document/round_numbers.h"
#include "document/stroke_pieces.h"
#include "document/track_edits.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

constexpr double closing_reach = 30;  // pixels
constexpr double levelling_reach = 16;

Vec2 chord_per_size(const LaidSegment& segment) { return LaidSegment{{}, segment.from, segment.to, 1}.end(); }

void chain_from(std::vector<LaidSegment>& segments, Vec2 start) {
  for (LaidSegment& each : segments) {
    each.start = start;
    start = each.end();
  }
}

// Segments that shared a direction still do.
void change_direction(std::vector<LaidSegment>& segments, std::size_t index, bool at_its_end, double direction) {
  const double was = at_its_end ? segments[index].to : segments[index].from;
  std::vector<LaidSegment> changed = segments;
  for (std::size_t other = index > 0 ? index - 1 : 0; other < std::min(index + 2, changed.size()); ++other) {
    for (double* heading : {&changed[other].from, &changed[other].to})
      *heading = *heading == was ? direction : *heading;
    if (changed[other].is_arc() != segments[other].is_arc() || changed[other].turn() != segments[other].turn()) return;
  }
  segments = changed;
}

bool take_direction_of(const TrackSpot& spot, std::vector<LaidSegment>& segments, bool at_the_end) {
  const LaidSegment& own = at_the_end ? segments.back() : segments.front();
  const double heading = at_the_end ? own.to : own.from;
  const double off =
      std::remainder(std::atan2(spot.normal.y, spot.normal.x) + std::numbers::pi / 2 - heading, std::numbers::pi);
  if (std::abs(off) > (own.is_arc() ? 0.4 : 0.17)) return false;
  change_direction(segments, at_the_end ? segments.size() - 1 : 0, at_the_end, heading + off);
  return true;
}

// The end moves by Σ c δs, so the least Σ (δs/s)² that moves it by `miss` has δs = s² c·λ, where (Σ s² c cᵀ) λ = miss.
bool stretch_by(std::vector<LaidSegment>& segments, Vec2 miss) {
  Vec2 first;
  Vec2 second;
  for (const LaidSegment& each : segments) {
    const Vec2 chord = each.size * chord_per_size(each);
    first += chord.x * chord;
    second += chord.y * chord;
  }
  const double determinant = cross(first, second);
  if (determinant < 1e-4 * std::pow(first.x + second.y, 2)) return false;
  const Vec2 multiplier = Vec2{cross(miss, second), cross(first, miss)} / determinant;
  std::vector<LaidSegment> stretched = segments;
  for (LaidSegment& each : stretched) {
    const double growth = each.size * dot(chord_per_size(each), multiplier);
    if (std::abs(growth) > 0.7) return false;
    each.size *= 1 + growth;
  }
  chain_from(stretched, segments.front().start);
  segments = stretched;
  return true;
}

// One arc cannot meet two ends and their directions, but two can.
void reach(std::vector<LaidSegment>& segments, Vec2 end) {
  std::vector<LaidSegment> tried = segments;
  if (const LaidSegment arc = tried.front(); tried.size() == 1 && arc.is_arc())
    tried = {{arc.start, arc.from, (arc.from + arc.to) / 2, arc.size},
             {arc.point_at(0.5), (arc.from + arc.to) / 2, arc.to, arc.size}};
  if (stretch_by(tried, end - tried.back().end())) segments = tried;
}

// The two feet of a wedge or a table stand on one level.
void level_the_ends(std::vector<LaidSegment>& segments, double pixel) {
  const double rise = segments.back().end().y - segments.front().start.y;
  LaidSegment& steeper = std::abs(std::sin(segments.front().from)) > std::abs(std::sin(segments.back().to))
                             ? segments.front()
                             : segments.back();
  if (segments.size() < 2 || steeper.is_arc() || std::abs(rise) > levelling_reach * pixel ||
      std::abs(std::sin(steeper.from)) < 0.4)
    return;
  steeper.size -= rise / std::sin(steeper.from);
  chain_from(segments, segments.front().start);
}

}  // namespace

StrokeLayout lay_out(const Scene& scene, const StrokeShape& shape) {
  const double pixel = 1 / scene.camera.scale();
  const bool snaps = scene.world.view.get(view_key::snap);
  const double step = snap_step(scene.camera);
  StrokeLayout layout{shape.segments};
  std::vector<LaidSegment>& segments = layout.segments;
  for (LaidSegment& each : segments) {
    each.size = snaps ? std::max(step, snap_to(each.size * pixel, step)) : each.size * pixel;
    if (snaps && (rounded_direction(each.from) != rounded_direction(each.to)) == each.is_arc())
      each = {{}, rounded_direction(each.from), rounded_direction(each.to), each.size};
  }
  const QPointF first = on_screen(shape.points.front());
  const QPointF last = on_screen(shape.points.back());
  layout.is_closed = shape.kind != StrokeKind::Loop &&
                     length_of(last - first) < std::min(closing_reach, length_along(shape.points) / 8);
  const std::optional<TrackSpot> start = layout.is_closed ? std::nullopt : track_spot_near(scene, first);
  const std::optional<TrackSpot> end = layout.is_closed ? std::nullopt : track_spot_near(scene, last);
  if (start) layout.joins_smoothly = take_direction_of(*start, segments, false);
  if (end && take_direction_of(*end, segments, true)) layout.joins_smoothly = true;

  chain_from(segments, scene.camera.to_world(first));
  if (!layout.is_closed && (!start || !end)) level_the_ends(segments, pixel);
  const std::size_t lowest = lowest_joint(segments);
  const Vec2 low = lowest < segments.size() ? segments[lowest].start : segments.back().end();
  Vec2 shift = snapped_point(scene, scene.camera.to_screen(low)) - low;
  if (start || end) shift = start ? start->position - segments.front().start : end->position - segments.back().end();
  chain_from(segments, segments.front().start + shift);
  if (layout.is_closed && segments.size() > 1) reach(segments, segments.front().start);
  if (start && end && shape.kind != StrokeKind::Loop) {
    // On the middle of a track, any place along it will do.
    const Vec2 along = left_of(end->normal);
    const LaidSegment& tail = segments.back();
    const double rate = dot(chord_per_size(tail), end->normal);
    const double growth = dot(end->position - tail.end(), end->normal) / rate;
    const bool slides = !end->is_corner && !tail.is_arc() && std::abs(rate) > 0.3 &&
                        std::abs(along.x * along.y) < 1e-12 && growth > -tail.size / 2;
    if (slides) segments.back().size += growth;
    if (!slides) reach(segments, end->position);
  }
  return layout;
}

}  // namespace fb
