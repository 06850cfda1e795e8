#include "document/recording.h"

#include <algorithm>
#include <cmath>

namespace fb {

double Recording::largest_force() const { return largest_forces.empty() ? 0 : std::ranges::max(largest_forces); }

double Recording::graphed_scale(const std::string& unit) const {
  double scale = 0;
  for (const GraphSeries& graph : graphs) {
    for (const Series& series : graph.y) {
      if (series.unit != unit || unit.empty()) continue;
      for (const double value : series.values) scale = std::isfinite(value) ? std::max(scale, std::abs(value)) : scale;
    }
  }
  return scale;
}

std::size_t Recording::count_until(double time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
}

}  // namespace fb
