#pragma once

#include <span>
#include <vector>

#include "engine/core/motion.h"

namespace fb {

/// Σ mⱼ d / r³ at each of many bodies. Large sums are cut into bands that depend on the number of bodies alone, so the
/// result is the same with any number of threads.
class CrowdField {
 public:
  explicit CrowdField(std::span<const double> masses);

  void set_mass(std::size_t body, double mass) { mass_[body] = mass; }
  void find(const Motion& motion, std::span<Vec2> fields);

 private:
  struct Band {
    std::size_t first_row = 0;
    std::size_t end_row = 0;
    std::vector<double> x;
    std::vector<double> y;
  };

  void sum(Band& band) const;

  std::vector<double> x_;
  std::vector<double> y_;
  std::vector<double> mass_;
  std::vector<Band> bands_;
};

}  // namespace fb
