#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "formula/switched_formula.h"

namespace fb {

/// The branches that the switches of a formula or an element are held on during a step.
using Switches = std::span<const double>;

/// Formulas of the same variables, whose switches lie one after another.
class FormulaSet {
 public:
  using Variables = std::span<const double>;

  FormulaSet(const std::vector<Expression>& bound, std::size_t variable_count) {
    for (const Expression& expression : bound) {
      formulas_.emplace_back(expression, variable_count);
      starts_.push_back(starts_.back() + formulas_.back().switch_count());
    }
  }

  /// The derivatives, which take the same switches.
  [[nodiscard]] FormulaSet derivative(std::size_t slot) const {
    FormulaSet result({}, 0);
    result.starts_ = starts_;
    for (const SwitchedFormula& formula : formulas_) result.formulas_.push_back(formula.derivative(slot));
    return result;
  }

  [[nodiscard]] std::size_t switch_count() const { return starts_.back(); }

  void choose_switches(Variables variables, std::span<double> switches) const {
    for (std::size_t i = 0; i < formulas_.size(); ++i) formulas_[i].choose_modes(variables, share(i, switches));
  }

  [[nodiscard]] double margin(std::size_t index, Variables variables, Switches switches) const {
    std::size_t owner = 0;
    while (index >= starts_[owner + 1]) ++owner;
    return formulas_[owner].margin(index - starts_[owner], variables, share(owner, switches));
  }

  [[nodiscard]] double value(std::size_t formula, Variables variables, Switches switches) const {
    return formulas_[formula].value(variables, share(formula, switches));
  }

  [[nodiscard]] bool has_detail() const { return std::ranges::any_of(formulas_, &SwitchedFormula::has_detail); }
  [[nodiscard]] Undersampling undersampling(std::span<const Samples> variables, Switches switches) const {
    Undersampling worst;
    for (std::size_t i = 0; i < formulas_.size(); ++i)
      worst |= formulas_[i].undersampling(variables, share(i, switches));
    return worst;
  }

  /// The first two formulas, as the parts of a vector.
  template <class Vector>
  [[nodiscard]] Vector pair(Variables variables, Switches switches) const {
    return {value(0, variables, switches), value(1, variables, switches)};
  }

 private:
  template <class T>
  [[nodiscard]] std::span<T> share(std::size_t formula, std::span<T> switches) const {
    return switches.subspan(starts_[formula], starts_[formula + 1] - starts_[formula]);
  }

  std::vector<SwitchedFormula> formulas_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace fb
