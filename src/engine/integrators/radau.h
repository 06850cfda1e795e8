#pragma once

#include "engine/integrators/linearised.h"
#include "engine/integrators/step_judge.h"
#include "numerics/collocation.h"

namespace fb {

/// Implicit steps, whose length stiff forces do not limit.
class Radau {
 public:
  Radau(const System& system, double tolerance);

  /// False, with a shorter next length in `memory`, if no step succeeded in so many tries. `leniency` multiplies the
  /// error that is allowed.
  bool take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step, int tries, double leniency);

 private:
  struct Convergence {
    bool is_reached = false;
    double shrinking = 0;  ///< of the correction, in the last round
  };

  [[nodiscard]] std::span<Vec2> stage(std::vector<Vec2>& all, std::size_t index) const {
    return std::span(all).subspan(index * size_, size_);
  }

  void guess(const Step* last, const Step& step);
  bool evaluate(Dynamics& dynamics, const Step& step, double theta, std::span<const Vec2> change, std::span<Vec2> rate);
  bool correct(Dynamics& dynamics, const Step& step);
  Convergence converge(Dynamics& dynamics, const Scales& scales, const StepMemory& memory, const Step& step);
  bool estimate_error(Dynamics& dynamics, const Step& step);
  double error_ratio(const System& system, const Scales& scales, const StepMemory& memory, const Step& step);
  void fit(Step& step);

  const Collocation& method_;
  StepJudge judge_;
  double longest_share_;
  std::array<ShiftedSolver, Collocation::modes> solvers_;
  std::size_t size_ = 0;       ///< of the phase
  std::vector<Vec2> changes_;  ///< from the start to each stage
  std::vector<Vec2> rates_;
  std::vector<Vec2> error_;
  std::array<ComplexPhase, Collocation::modes> shares_;
  Motion moved_;
};

}  // namespace fb
