#pragma once

#include "engine/integrators/flight.h"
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

/// An instant inside a flight at which a quantity goes over from one formula to another.
struct Seam {
  double elapsed = 0;
  Arc::Cause cause = Arc::Cause::None;
};

/// Those before `elapsed`, in order, each instant once. Between them it is smooth.
std::vector<Seam> seams_of(const System& system, const Quantity& quantity, const Step& step, double elapsed);

}  // namespace fb
