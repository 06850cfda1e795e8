#include "app/view/framing.h"

#include <algorithm>

#include "app/view/diagram.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "model/display_kinds.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

double diagonal(const Box& box) { return box.is_empty() ? 0 : norm(box.high - box.low); }

void include_finite(Box& box, Vec2 point, double radius = 0) {
  if (!is_finite(point)) return;
  box.include(point - Vec2{radius, radius});
  box.include(point + Vec2{radius, radius});
}

Box trail_bounds(const std::vector<Vec2>& trail, std::size_t count) {
  Box box;
  for (std::size_t sample = 0; sample < std::min(count, trail.size()); ++sample) include_finite(box, trail[sample]);
  return box;
}

double longest_journey(const Recording& recording, std::size_t count) {
  double longest = 0;
  for (const std::vector<Vec2>& trail : recording.trails)
    longest = std::max(longest, diagonal(trail_bounds(trail, count)));
  return longest;
}

// A ramp or a loop belongs in the picture whole. Of a floor that goes on and on, only the nearest point does.
void include_tracks(Box& box, const World& world, const System& system) {
  const double size = diagonal(box) > 0 ? diagonal(box) : 4;
  const Box surroundings = box.grown(3 * size);
  const Vec2 middle = (box.low + box.high) / 2;
  for (std::size_t track = 0; track < world.tracks.size(); ++track) {
    Box extent;
    for (const auto& piece : track_outline(system, track, surroundings, size / 50)) {
      for (const Vec2 point : piece) include_finite(extent, point);
    }
    if (!extent.is_empty() && diagonal(extent) < 2.9 * size) {
      box.include(extent.low);
      box.include(extent.high);
    } else if (const std::optional<TrackPoint> foot = nearest_on_track(system, track, middle, size)) {
      box.include(foot->position);
    }
  }
}

// Nearly the largest: a brief peak, as at a perihelion, should not shrink the arrows for the whole run.
// Samples crowd round a peak, so each counts for as long as it lasts.
double typical_peak(const Recording& recording, const std::vector<double>& values, double share) {
  const std::size_t count = samples_worth_framing(recording);
  std::vector<std::pair<double, double>> lasting;
  double whole_time = 0;
  for (std::size_t sample = 0; sample < count; ++sample) {
    if (!std::isnormal(values[sample])) continue;
    lasting.emplace_back(values[sample], recording.times[std::min(sample + 1, count - 1)] - recording.times[sample]);
    whole_time += lasting.back().second;
  }
  std::ranges::sort(lasting);
  double time = 0;
  for (const auto& [value, duration] : lasting) {
    time += duration;
    if (time >= share * whole_time) return value;
  }
  return 0;
}

double serving_scale(double peak, double length, std::optional<double> kept, double otherwise) {
  if (!std::isnormal(length / peak)) return kept.value_or(otherwise);
  return kept && *kept * peak > 0.4 * length && *kept * peak < 2.2 * length ? *kept : length / peak;
}

}  // namespace

Box view_bounds(const World& world, const Box& otherwise) {
  const ParameterValues parameters(world);
  Box box = otherwise;
  for (const auto& [key, axis] : {std::pair{view_key::x, &Vec2::x}, std::pair{view_key::y, &Vec2::y}}) {
    if (!world.view.has(key)) continue;
    const Vec2 range = parameters.evaluate(world.view, key);
    box.low.*axis = std::min(range.x, range.y);
    box.high.*axis = std::max(range.x, range.y);
  }
  return box;
}

std::size_t samples_worth_framing(const Recording& recording) {
  const std::vector<double>& times = recording.times;
  if (times.empty() || (!recording.stops.empty() && recording.stops.front().halt)) return times.size();
  const auto count_of = [&](double share) {
    return recording.count_until(std::lerp(times.front(), times.back(), share));
  };
  const double growth = longest_journey(recording, times.size()) / longest_journey(recording, count_of(0.5));
  if (growth > 3) return count_of(0.15);
  return growth > 1.8 ? count_of(0.4) : times.size();
}

Box interesting_region(const World& world, const Looks& looks, const System& system, const Snapshot& now,
                       const Recording& recording) {
  const std::size_t count = std::max(samples_worth_framing(recording), recording.count_until(now.time));
  Box box;
  for (std::size_t body = 0; body < now.bodies.size(); ++body) {
    Box journey = body < recording.trails.size() ? trail_bounds(recording.trails[body], count) : Box{};
    include_finite(journey, now.bodies[body].position);
    const double radius = body < system.body_count() ? system.nodes[body].reach : looks.bodies[body].radius;
    include_finite(box, journey.low, radius);
    include_finite(box, journey.high, radius);
  }
  for (const LinkState& link : now.links) {
    for (const Vec2 point : link.points) include_finite(box, point);
  }
  for (const Part& annotation : world.annotations) {
    for (const End& end : ends_of(annotation)) {
      if (const auto* point = std::get_if<Point>(&end))
        include_finite(box, system.parameters.evaluate(*point, dimension::length));
    }
  }
  if (box.is_empty()) box = {{0, 0}, {8, 5}};
  include_tracks(box, world, system);
  return diagonal(box) > 0 ? box : box.grown(2);
}

ArrowScales arrow_scales(const Recording& recording, const Camera& camera, std::optional<ArrowScales> kept) {
  const double length = comfortable_arrow_length(camera);
  // With nothing moving yet, an arrow shows how far a body would go in a quarter of a second of playback.
  const double velocity_at_rest = 0.25 * recording.natural_rate * camera.scale();
  // The speeds of a world at rest are only rounding error.
  const double speed = typical_peak(recording, recording.largest_speeds, 0.97);
  return {serving_scale(typical_peak(recording, recording.largest_forces, 0.75), length,
                        kept ? std::optional(kept->force) : std::nullopt, length / 10),
          serving_scale(speed * velocity_at_rest < 1e-9 ? 0 : speed, 1.3 * length,
                        kept ? std::optional(kept->velocity) : std::nullopt, velocity_at_rest)};
}

}  // namespace fb
