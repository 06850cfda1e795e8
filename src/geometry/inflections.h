#pragma once

#include <vector>

#include "geometry/piece.h"

namespace fb {

/// The same curve in pieces that each bend one way, so that a straight edge can touch each in only one place.
std::vector<Piece> cut_at_inflections(const std::vector<Piece>& pieces);

}  // namespace fb
