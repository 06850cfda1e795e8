#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "formula/resolution.h"

namespace fb {

/// A formula whose jumps and kinks (step, sgn, abs, floor, ceil, mod, min, max, comparisons and conditions) are held on
/// one branch each, so that it stays smooth while an integrator steps across them. The branches taken are its modes.
/// One thread at a time may use it.
class SwitchedFormula {
 public:
  using Variables = std::span<const double>;
  using Modes = std::span<const double>;

  /// `bound` uses slots below `variable_count`.
  SwitchedFormula(const Expression& bound, std::size_t variable_count);
  SwitchedFormula(SwitchedFormula&& other) noexcept;
  SwitchedFormula& operator=(SwitchedFormula&& other) noexcept;
  ~SwitchedFormula();

  [[nodiscard]] std::size_t switch_count() const;

  /// Sets each mode to the branch that the plain formula takes here. Modes are whole numbers, never NaN.
  void choose_modes(Variables variables, std::span<double> modes) const;

  /// Positive inside the region where a switch's mode is right, zero on its edge, and negative beyond. It is a smooth
  /// function of the switch's argument wherever that has a sign. Infinite where the argument is undefined.
  [[nodiscard]] double margin(std::size_t index, Variables variables, Modes modes) const;

  /// The value on the given branches or, where they are undefined, as for max(0, x)^1.5 past 0, of the plain formula.
  [[nodiscard]] double value(Variables variables, Modes modes) const;

  /// Of the given branches, and of the arguments of its switches.
  [[nodiscard]] bool has_detail() const;
  [[nodiscard]] Undersampling undersampling(std::span<const Samples> variables, Modes modes) const;

  /// The derivative on each branch. It has the same switches, and so takes the same modes.
  [[nodiscard]] SwitchedFormula derivative(std::size_t slot) const;

  /// Whether the value depends on neither the variables nor the modes.
  [[nodiscard]] bool is_constant() const;

 private:
  struct Parts;
  explicit SwitchedFormula(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace fb
