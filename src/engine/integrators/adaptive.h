#pragma once

#include "engine/integrators/runge_kutta.h"
#include "engine/integrators/tiny_step.h"

namespace fb {

/// Explicit steps, each as long as its error allows.
class Adaptive final : public Integrator {
 public:
  Adaptive(const System& system, const Tableau& tableau, double tolerance);

  void take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) override;
  void fill_in(Dynamics& dynamics, Step& step) override;

  /// The step just taken × the fastest rate in its motion. Zero if something other than its error kept it short.
  double stiffness_of(Dynamics& dynamics, const StepMemory& memory, const Step& step);

 private:
  bool take_briefly(Dynamics& dynamics, const Scales& scales, double shortest, StepMemory& memory, Step& step);
  bool accept(Dynamics& dynamics, StepMemory& memory, Step& step);

  RungeKutta method_;
  std::optional<RungeKutta> brief_method_;
  TinyStep tiny_step_;
  MarginSamples margins_;
  StepJudge judge_;
  double tolerance_;
  double longest_share_;
  bool leaves_chords_;
  bool has_left_chord_ = false;
  bool was_brief_ = false;
};

}  // namespace fb
