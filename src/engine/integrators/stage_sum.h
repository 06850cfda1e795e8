#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/vec2.h"

namespace fb {

/// One row of a Runge–Kutta tableau, as a loop over the phase.
class StageSum {
 public:
  /// By stage. Twelve at most are not zero.
  StageSum(std::initializer_list<double> weights = {});

  /// result = base + factor · Σ weight · stage, where `base` may be null. `stages` has one result's worth for each.
  void operator()(const Vec2* stages, const Vec2* base, double factor, std::span<Vec2> result) const {
    loop_(terms_.data(), stages, base, factor, result);
  }

  struct Weight {
    std::size_t stage = 0;
    double value = 0;
  };

 private:
  std::vector<Weight> terms_;
  void (*loop_)(const Weight*, const Vec2*, const Vec2*, double, std::span<Vec2>) = nullptr;
};

}  // namespace fb
