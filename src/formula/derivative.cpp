#include <algorithm>
#include <numbers>

#include "formula/algebra.h"
#include "formula/expression.h"

namespace fb {
namespace {

using IsUnknown = std::function<bool(const Node&)>;

bool is_zero(const Expression& a) { return a->operation == Operation::Number && a->number == 0; }
Expression squared(const Expression& a) { return combine(Operation::Power, {a, number(2)}); }
Expression applied(Operation function, const Expression& a) { return combine(function, {a}); }

// d f(a), given da.
Expression unary_rule(const Expression& f, const Expression& da) {
  using enum Operation;
  const Expression& a = f->arguments.front();
  const Expression one = number(1);
  switch (f->operation) {
    case Negate: return -da;
    case Sin: return da * applied(Cos, a);
    case Cos: return -(da * applied(Sin, a));
    case Tan: return da / squared(applied(Cos, a));
    case Asin: return da / applied(Sqrt, one - squared(a));
    case Acos: return -da / applied(Sqrt, one - squared(a));
    case Atan: return da / (one + squared(a));
    case Sinh: return da * applied(Cosh, a);
    case Cosh: return da * applied(Sinh, a);
    case Tanh: return da * (one - squared(f));
    case Asinh: return da / applied(Sqrt, squared(a) + one);
    case Acosh: return da / applied(Sqrt, squared(a) - one);
    case Atanh: return da / (one - squared(a));
    case Exp: return da * f;
    case Ln: return da / a;
    case Log10: return da / (number(std::numbers::ln10) * a);
    case Log2: return da / (number(std::numbers::ln2) * a);
    case Sqrt: return da / (number(2) * f);
    case Cbrt: return da / (number(3) * squared(f));
    case Abs: return da * applied(Sgn, a);
    default: return number(0);
  }
}

// d f(a, b), given da and db.
Expression binary_rule(const Expression& f, const Expression& da, const Expression& db) {
  using enum Operation;
  const Expression& a = f->arguments.front();
  const Expression& b = f->arguments.back();
  switch (f->operation) {
    case Add: return da + db;
    case Subtract: return da - db;
    case Multiply: return da * b + a * db;
    case Divide: return is_zero(db) ? da / b : (da - f * db) / b;
    case Power: {
      const Expression by_base = is_zero(da) ? da : b * combine(Power, {a, b - number(1)}) * da;
      return is_zero(db) ? by_base : by_base + f * applied(Ln, a) * db;
    }
    case Atan2: return (da * b - a * db) / (squared(a) + squared(b));
    case Mod: return da - applied(Floor, a / b) * db;
    case Min: return combine(Choose, {combine(LessOrEqual, {a, b}), da, db});
    case Max: return combine(Choose, {combine(GreaterOrEqual, {a, b}), da, db});
    case Hypot: return (a * da + b * db) / f;
    default: return number(0);
  }
}

Expression differentiated(const Expression& f, const IsUnknown& is_unknown) {
  if (f->arguments.empty()) return number(is_unknown(*f) ? 1 : 0);
  std::vector<Expression> slopes;
  slopes.reserve(f->arguments.size());
  for (const Expression& argument : f->arguments) slopes.push_back(differentiated(argument, is_unknown));
  if (std::ranges::all_of(slopes, is_zero)) return slopes.front();
  if (f->operation == Operation::Choose) return combine(Operation::Choose, {f->arguments[0], slopes[1], slopes[2]});
  return slopes.size() == 1 ? unary_rule(f, slopes[0]) : binary_rule(f, slopes[0], slopes[1]);
}

// A parsed tree is just as it was typed, with constants still to fold.
Expression simplified(const Expression& f) {
  if (f->arguments.empty()) return f;
  std::vector<Expression> arguments = f->arguments;
  for (Expression& argument : arguments) argument = simplified(argument);
  return combine(f->operation, std::move(arguments));
}

}  // namespace

Expression derivative(const Expression& expression, std::size_t slot) {
  return differentiated(
      expression, [slot](const Node& leaf) { return leaf.operation == Operation::Variable && leaf.slot == slot; });
}

Expression derivative(const Expression& expression, std::string_view name) {
  return differentiated(simplified(expression),
                        [name](const Node& leaf) { return leaf.operation == Operation::Name && leaf.name == name; });
}

}  // namespace fb
