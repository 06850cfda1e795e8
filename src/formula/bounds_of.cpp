#include "formula/bounds_of.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "formula/operations.h"

namespace fb {
namespace {

constexpr ValueRange unknown{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

ValueRange hull_of(std::initializer_list<double> values) {
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) return unknown;
  return {std::min(values), std::max(values)};
}

bool holds_zero(ValueRange interval) { return interval.low <= 0 && interval.high >= 0; }

// For a function whose extremes lie at the ends of its arguments, or at zero.
ValueRange at_ends_and_zero(Operation operation, ValueRange a, ValueRange b) {
  const double middle = holds_zero(a) ? 0 : a.low;
  if (const auto* unary = std::get_if<UnaryFunction>(&rule_of(operation).function))
    return hull_of({(*unary)(a.low), (*unary)(middle), (*unary)(a.high)});
  const BinaryFunction f = std::get<BinaryFunction>(rule_of(operation).function);
  return hull_of(
      {f(a.low, b.low), f(a.low, b.high), f(middle, b.low), f(middle, b.high), f(a.high, b.low), f(a.high, b.high)});
}

}  // namespace

ValueRange bounds_of(const Expression& bound, std::span<const ValueRange> variables) {
  using enum Operation;
  if (bound->operation == Number) return {bound->number, bound->number};
  if (bound->operation == Variable) return variables[bound->slot];
  if (bound->arguments.empty()) return unknown;
  const ValueRange a = bounds_of(bound->arguments[bound->operation == Choose ? 1 : 0], variables);
  const ValueRange b = bound->arguments.size() > 1 ? bounds_of(bound->arguments.back(), variables) : a;
  // clang-format off
  switch (bound->operation) {
    case Negate: case Add: case Subtract: case Multiply: case Min: case Max:
    case Asin: case Acos: case Atan: case Sinh: case Cosh: case Tanh: case Asinh: case Acosh: case Atanh:
    case Exp: case Ln: case Log10: case Log2: case Sqrt: case Cbrt: case Abs: case Sgn: case Step: case Floor: case Ceil:
      return at_ends_and_zero(bound->operation, a, b);
    case Less: case LessOrEqual: case Greater: case GreaterOrEqual: case Equal: case NotEqual: case And: case Or:
      return {0, 1};
    case Sin: case Cos: return {-1, 1};
    case Divide: return holds_zero(b) ? unknown : at_ends_and_zero(Divide, a, b);
    case Power: return a.low > 0 || (b.low == b.high && b.low > 0) ? at_ends_and_zero(Power, a, b) : unknown;
    case Choose: return hull_of({a.low, a.high, b.low, b.high});
    case Mod: return hull_of({0, b.low, b.high});
    default: return unknown;
  }
  // clang-format on
}

}  // namespace fb
