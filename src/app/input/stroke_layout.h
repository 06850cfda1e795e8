#pragma once

#include "app/input/snapping.h"
#include "document/stroke_fit.h"

namespace fb {

struct StrokeLayout {
  std::vector<LaidSegment> segments;  ///< in the world, end to end
  bool is_closed = false;
  bool joins_smoothly = false;  ///< a track that it starts or ends on
};

/// Gives the fitted segments round sizes and directions. An end that is near a track, or near the other end, meets it
/// exactly, and without a kink if it came in nearly along it.
StrokeLayout lay_out(const Scene& scene, const StrokeShape& shape);

}  // namespace fb
