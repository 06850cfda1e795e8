#include "app/document/recording.h"

#include <algorithm>

namespace fb {

std::size_t Recording::count_until(double time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
}

}  // namespace fb
