#include "app/document/recording.h"

#include <algorithm>

namespace fb {

double Recording::largest_force() const { return largest_forces.empty() ? 0 : std::ranges::max(largest_forces); }

std::size_t Recording::count_until(double time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
}

}  // namespace fb
