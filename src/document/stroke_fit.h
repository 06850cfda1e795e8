#pragma once

#include <span>
#include <vector>

#include <optional>
#include "geometry/laid_segment.h"

// What a finger's stroke resembles. Lengths are in pixels, with y up.
namespace fb {

enum class StrokeKind { Line, Corners, Arc, Bends, Loop, Curve };

struct StrokeShape {
  StrokeKind kind = StrokeKind::Line;
  /// Each lies where it was drawn, so ends meet only roughly. Where there is no kink, directions meet exactly.
  std::vector<LaidSegment> segments;
  std::vector<Vec2> points;  ///< along the stroke, evenly spaced and without its wobble
};

/// It has no segments if the stroke has no length.
StrokeShape fit_stroke(std::span<const Vec2> stroke);
/// The line, if it is one. This is quick enough to follow a finger.
std::optional<LaidSegment> straight_stroke(std::span<const Vec2> stroke);
/// The same with straight sides only.
StrokeShape fit_sides(std::span<const Vec2> stroke);

}  // namespace fb
