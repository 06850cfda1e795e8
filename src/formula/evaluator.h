#pragma once

#include <memory>
#include <span>

#include "formula/expression.h"

namespace fb {

/// A bound expression, ready for muparser to evaluate many times. One thread at a time may use it.
class Evaluator {
 public:
  explicit Evaluator(const Expression& bound);
  Evaluator(Evaluator&& other) noexcept;
  Evaluator& operator=(Evaluator&& other) noexcept;
  ~Evaluator();

  /// The value, with each Variable read from its slot. NaN where the formula is undefined; never throws.
  double operator()(std::span<const double> variables) const;

 private:
  struct Machine;
  std::unique_ptr<Machine> machine_;
};

}  // namespace fb
