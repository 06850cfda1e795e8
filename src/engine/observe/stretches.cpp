#include "engine/observe/stretches.h"
#include "engine/integrators/step_detail.h"

namespace fb {

double Stretches::end_of_next(double from, double to) {
  if (!quantity_.has_detail()) return to;
  const double finest =
      std::max(finest_stretch(step_.start.time + from, state_.memory), finest_stretch(from, state_.memory));
  length_ = std::min(2 * length_, to - from);
  while (length_ > finest && !is_resolved(from, from + length_)) length_ /= 2;
  --left_at_poles_;
  return length_ >= to - from ? to : from + length_;
}

bool Stretches::is_resolved(double from, double to) {
  sample_motion(dynamics_.system(), state_.modes, state_.scales, step_, from, to, motions_);
  const Undersampling found = quantity_.undersampling(
      [&](std::size_t i) { return Observation(dynamics_, state_, step_, sample_time(from, to, i), motions_.at(i)); });
  return (left_at_poles_ > 0 ? found.worst() : found.of_waves) <= 1;
}

}  // namespace fb
