#include "numerics/ordering.h"

#include <algorithm>
#include <numeric>

namespace fb {

// Reverse Cuthill–McKee: a breadth-first walk from where a first such walk ended.
std::vector<std::size_t> narrow_band_places(std::size_t vertices,
                                            std::span<const std::pair<std::size_t, std::size_t>> edges) {
  std::vector<std::size_t> starts(vertices + 2);
  for (const auto& [a, b] : edges) {
    ++starts[a + 2];
    ++starts[b + 2];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::size_t> neighbours(2 * edges.size());
  for (const auto& [a, b] : edges) {
    neighbours[starts[a + 1]++] = b;
    neighbours[starts[b + 1]++] = a;
  }
  std::vector<std::size_t> roots(vertices);
  std::iota(roots.begin(), roots.end(), 0);
  std::vector<std::size_t> places(vertices);
  std::vector<std::size_t> walk;
  walk.reserve(vertices);
  for (int pass = 0; pass < 2; ++pass) {
    std::ranges::fill(places, vertices);
    walk.clear();
    const auto visit = [&](std::size_t vertex) {
      if (places[vertex] < vertices) return;
      places[vertex] = vertices - 1 - walk.size();
      walk.push_back(vertex);
    };
    std::size_t done = 0;
    for (const std::size_t root : roots) {
      for (visit(root); done < walk.size(); ++done) {
        for (std::size_t i = starts[walk[done]]; i < starts[walk[done] + 1]; ++i) visit(neighbours[i]);
      }
    }
    roots.assign(walk.rbegin(), walk.rend());
  }
  return places;
}

}  // namespace fb
