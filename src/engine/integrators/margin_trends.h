#pragma once

#include "engine/dynamics/dynamics.h"
#include "engine/dynamics/limits.h"

namespace fb {

/// How a margin goes through a step, by the stages that the step was made from: at θ it is about
///   start + θ·change ± θ (1 − θ)·bend.
struct MarginTrend {
  double start = 0;
  double change = 0;
  double bend = 0;
  double noise = 0;

  /// Whether it surely falls by less than `allowed` up to θ.
  [[nodiscard]] bool falls_by_less(double allowed, double theta) const {
    return std::isinf(start) || theta * (tolerance::unseen_bend * bend - change) <= allowed;
  }
};

/// Every stage solves for the forces. Reading their margins there spares the search for limits solves of its own.
class MarginSamples {
 public:
  /// Follows the rate at the start of a step. It takes no samples if these dynamics have no margins, or do not solve
  /// for their forces. The scales must last until the step is fitted.
  void begin(Dynamics& dynamics, const Scales& scales, const Motion& start);
  /// Follows the rate at a later stage. One must be at θ = 1.
  void take(Dynamics& dynamics, const Motion& stage, double theta);
  /// Forgets those of an attempt at a step.
  void keep_only_first();
  /// In the order of `add_all_margins`.
  void fit(std::vector<MarginTrend>& trends) const;

 private:
  const Scales* scales_ = nullptr;  ///< null if it takes no samples
  std::vector<double> thetas_;
  Buffer<Margin> margins_;  ///< those of each sample in turn
};

}  // namespace fb
