#pragma once

#include <utility>
#include <vector>

#include "engine/core/force.h"
#include "geometry/curve.h"

namespace fb {

/// A force given by the user's formulas, whose switches are theirs.
class FormulaForce : public Force {
 public:
  [[nodiscard]] std::size_t switch_count() const override { return formulas_.switch_count(); }
  void choose_switches(const Motion& motion, std::span<double> switches) const override {
    formulas_.choose_switches(variables(motion), switches);
  }
  [[nodiscard]] double margin(std::size_t index, const Motion& motion, Switches switches) const override {
    return formulas_.margin(index, variables(motion), switches);
  }

  [[nodiscard]] bool has_detail() const override { return formulas_.has_detail(); }
  [[nodiscard]] Undersampling undersampling(const SampledMotion& motions, Switches switches) const override {
    for (std::size_t i = 0; i < motions.size(); ++i) {
      const std::span<const double> values = variables(motions[i]);
      sampled_.resize(values.size());
      for (std::size_t slot = 0; slot < values.size(); ++slot) sampled_[slot][i] = values[slot];
    }
    return formulas_.undersampling(sampled_, switches);
  }

 protected:
  explicit FormulaForce(FormulaSet formulas) : formulas_(std::move(formulas)) {}

  /// The values of the formulas' variables, good until the next call.
  [[nodiscard]] virtual std::span<const double> variables(const Motion& motion) const = 0;
  [[nodiscard]] const FormulaSet& formulas() const { return formulas_; }

 private:
  FormulaSet formulas_;
  mutable std::vector<Samples> sampled_;
};

}  // namespace fb
