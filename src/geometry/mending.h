#pragma once

#include <vector>

#include "geometry/piece.h"

// Closes the leaks that a formula or its range leaves in a curve.
namespace fb {

enum class CurveForm { Graph, Parametric };

/// Joins pieces that follow each other in the curve's parameter: across an upright tangent, at the tip of a cusp and,
/// in a graph, with a wall at a jump. A closed curve is also joined where it starts. `size` is a typical coordinate.
std::vector<Piece> mended(std::vector<Piece> pieces, CurveForm form, double size);

/// Where a curve from `from` to about `to` comes back to its start, if it was meant to; otherwise `to`.
double closing_parameter(const Curve& curve, double from, double to);

}  // namespace fb
