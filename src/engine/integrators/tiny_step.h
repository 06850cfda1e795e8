#pragma once

#include "engine/integrators/step_judge.h"

namespace fb {

/// After a knock, the contacts of a pile stop slipping one by one, microseconds apart. Over so short a time the
/// accelerations are a line through the two ends, or else a parabola through the middle too. That is Nyström's method
/// of order 2 or 3, and its error is judged by the order below.
class TinyStep {
 public:
  /// Of `step.length`. `margins` has the sample at the start. False if the error is too large.
  bool take(Dynamics& dynamics, const Scales& scales, double first_length, std::span<const Vec2> start_rate,
            StepJudge& judge, MarginSamples& margins, Step& step);

 private:
  Motion stage_;
  std::vector<Vec2> end_rate_;
  std::vector<Vec2> middle_rate_;
  std::vector<Vec2> change_;
  std::vector<Vec2> last_term_;  ///< by node: what the highest order adds to the mean acceleration
};

}  // namespace fb
