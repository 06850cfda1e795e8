#pragma once

#include <vector>

#include "geometry/piece.h"

// Cuts shapes into pieces.
namespace fb {

/// The curve from `from` to `to`, cut at kinks, jumps, cusps and the edges of its domain, wherever it has turned by
/// about 20°, and round each bump. Parts where it is undefined are left out. Throws InputError if it wiggles without
/// end.
std::vector<Piece> cut_curve(const Curve& curve, double from, double to);

/// Throws InputError if the points coincide or a fillet does not fit.
std::vector<Piece> cut_polyline(std::vector<Vec2> corners, double fillet);

}  // namespace fb
