#pragma once

#include <vector>

#include "geometry/piece.h"

namespace fb {

/// The same curve, cut at the bottom of each hollow that is too tight for a disc which rides `offset` to its left, so
/// that such a disc can touch each piece in only one place.
std::vector<Piece> cut_at_hollows(const std::vector<Piece>& pieces, double offset);

}  // namespace fb
