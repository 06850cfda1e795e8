#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace fb {

/// A place for each vertex of a graph, such that edges join places that are near each other.
std::vector<std::size_t> narrow_band_places(std::size_t vertices,
                                            std::span<const std::pair<std::size_t, std::size_t>> edges);

}  // namespace fb
