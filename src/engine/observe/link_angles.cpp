#include "engine/observe/link_angles.h"

#include <numbers>

#include "numerics/roots.h"

namespace fb {
namespace {

Vec2 extent_of(const Chord& chord, const Motion& motion) {
  return chord.to.position(motion) - chord.from.position(motion);
}

}  // namespace

double direction_of(const Chord& chord, const Motion& motion) {
  const Vec2 along = extent_of(chord, motion);
  return std::atan2(along.y + 0.0, along.x + 0.0);
}

double turning_rate_of(const Chord& chord, const Motion& motion) {
  const Vec2 along = extent_of(chord, motion);
  return cross(along, chord.to.velocity(motion) - chord.from.velocity(motion)) / dot(along, along);
}

// The step is followed a quarter turn at a time, so that a near miss of the two ends is passed on its own side.
double angle_within(const Dynamics& dynamics, const Step& step, double elapsed, const Chord& chord, double at_start,
                    const Motion& motion) {
  Motion moved = step.start;
  const auto extent_at = [&](double time) {
    for (const Anchor& end : {chord.from, chord.to}) {
      step.place(dynamics.system(), dynamics.modes(), time, end.node, moved);
      if (end.turning) step.place(dynamics.system(), dynamics.modes(), time, end.turning->node, moved);
    }
    return extent_of(chord, moved);
  };
  double angle = at_start;
  std::vector<double> ends =
      step.kinks_of(dynamics.system().is_free(chord.from.node) ? chord.from.node : chord.to.node, elapsed);
  ends.push_back(elapsed);
  for (double from = 0; from < elapsed;) {
    const double end = *std::ranges::upper_bound(ends, from);
    const Vec2 was = extent_at(from);
    const Signal ahead = [&](double time) { return dot(extent_at(time), was); };
    from = first_below(ahead, from, end, 0).value_or(end);
    const Vec2 is = extent_at(from);
    angle += std::atan2(cross(was, is), dot(was, is));
  }
  const double direction = direction_of(chord, motion);
  return direction + 2 * std::numbers::pi * std::round((angle - direction) / (2 * std::numbers::pi));
}

}  // namespace fb
