#pragma once

#include "engine/observe/observation.h"
#include "engine/observe/quantity.h"

namespace fb {

/// Divides part of a step into stretches that each resolve a formula.
class Stretches {
 public:
  /// After `at_poles` stretches it resolves only waves.
  Stretches(Dynamics& dynamics, const RunState& state, const Step& step, const Quantity& quantity, int at_poles)
      : dynamics_(dynamics), state_(state), step_(step), quantity_(quantity), left_at_poles_(at_poles) {}

  double end_of_next(double from, double to);

 private:
  bool is_resolved(double from, double to);

  Dynamics& dynamics_;
  const RunState& state_;
  const Step& step_;
  const Quantity& quantity_;
  int left_at_poles_;
  double length_ = infinity;
  SampledMotion motions_;
};

/// Whether a quantity may jump at a bounce of a flight.
inline bool feels(const Quantity& quantity, const Bounce& bounce) {
  return quantity.reads(bounce.event.subject) || (bounce.event.other && quantity.reads(*bounce.event.other));
}

}  // namespace fb
