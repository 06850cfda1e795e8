#include "formula/operations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>

namespace fb {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

// No switch hides that its argument is undefined, except on a branch that is not taken.
template <class Relation>
double compared(double a, double b) {
  if (std::isunordered(a, b)) return undefined;
  return Relation{}(a, b) ? 1 : 0;
}
double truth_of(double a) { return compared<std::not_equal_to<>>(a, 0); }
double chosen(double condition, double a, double b) {
  if (std::isnan(condition)) return undefined;
  return condition != 0 ? a : b;
}

using enum Operation;

// In the order of the enumeration.
constexpr auto operation_rules = std::to_array<OperationRule>({
    {Negate, "-", +[](double a) { return -a; }},
    {Add, "+", +[](double a, double b) { return a + b; }},
    {Subtract, "-", +[](double a, double b) { return a - b; }},
    {Multiply, "*", +[](double a, double b) { return a * b; }},
    {Divide, "/", +[](double a, double b) { return a / b; }},
    {Power, "^", +[](double a, double b) { return b == 2 ? a * a : std::pow(a, b); }},
    {Less, "<", &compared<std::less<>>},
    {LessOrEqual, "<=", &compared<std::less_equal<>>},
    {Greater, ">", &compared<std::greater<>>},
    {GreaterOrEqual, ">=", &compared<std::greater_equal<>>},
    {Equal, "==", &compared<std::equal_to<>>},
    {NotEqual, "!=", &compared<std::not_equal_to<>>},
    {And, "&&", +[](double a, double b) { return chosen(a, truth_of(b), 0); }},
    {Or, "||", +[](double a, double b) { return chosen(a, 1, truth_of(b)); }},
    {Choose, "?", &chosen},
    {Sin, "sin", +[](double a) { return std::sin(a); }},
    {Cos, "cos", +[](double a) { return std::cos(a); }},
    {Tan, "tan", +[](double a) { return std::tan(a); }},
    {Asin, "asin", +[](double a) { return std::asin(a); }},
    {Acos, "acos", +[](double a) { return std::acos(a); }},
    {Atan, "atan", +[](double a) { return std::atan(a); }},
    {Atan2, "atan2", +[](double y, double x) { return std::atan2(y, x); }},
    {Sinh, "sinh", +[](double a) { return std::sinh(a); }},
    {Cosh, "cosh", +[](double a) { return std::cosh(a); }},
    {Tanh, "tanh", +[](double a) { return std::tanh(a); }},
    {Asinh, "asinh", +[](double a) { return std::asinh(a); }},
    {Acosh, "acosh", +[](double a) { return std::acosh(a); }},
    {Atanh, "atanh", +[](double a) { return std::atanh(a); }},
    {Exp, "exp", +[](double a) { return std::exp(a); }},
    {Ln, "ln", +[](double a) { return std::log(a); }},
    {Log10, "log10", +[](double a) { return std::log10(a); }},
    {Log2, "log2", +[](double a) { return std::log2(a); }},
    {Sqrt, "sqrt", +[](double a) { return std::sqrt(a); }},
    {Cbrt, "cbrt", +[](double a) { return std::cbrt(a); }},
    {Abs, "abs", +[](double a) { return std::abs(a); }},
    {Sgn, "sgn", +[](double a) { return compared<std::greater<>>(a, 0) - compared<std::less<>>(a, 0); }},
    {Step, "step", +[](double a) { return compared<std::greater_equal<>>(a, 0); }},
    {Floor, "floor", +[](double a) { return std::floor(a); }},
    {Ceil, "ceil", +[](double a) { return std::ceil(a); }},
    {Mod, "mod", +[](double a, double b) { return a - b * std::floor(a / b); }},
    {Min, "min", +[](double a, double b) { return std::isunordered(a, b) ? undefined : std::min(a, b); }},
    {Max, "max", +[](double a, double b) { return std::isunordered(a, b) ? undefined : std::max(a, b); }},
    {Hypot, "hypot", +[](double a, double b) { return std::hypot(a, b); }},
});

constexpr std::size_t rule_index(Operation operation) {
  return static_cast<std::size_t>(operation) - static_cast<std::size_t>(Negate);
}

constexpr bool rules_are_in_order() {
  for (std::size_t index = 0; index < operation_rules.size(); ++index) {
    if (rule_index(operation_rules.at(index).operation) != index) return false;
  }
  return true;
}
static_assert(rules_are_in_order());

}  // namespace

const OperationRule& rule_of(Operation operation) { return operation_rules.at(rule_index(operation)); }

std::optional<Operation> function_named(std::string_view name) {
  if (name == "log") return Ln;
  for (const OperationRule& rule : operation_rules) {
    if (rule.operation >= Sin && rule.text == name) return rule.operation;
  }
  return std::nullopt;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names{"log"};
  for (const OperationRule& rule : operation_rules) {
    if (rule.operation >= Sin) names.emplace_back(rule.text);
  }
  return names;
}

Expression plain_node(Operation operation, std::vector<Expression> arguments) {
  // Every walk over a tree recurses, so these bound both its stack and its time.
  constexpr std::size_t max_depth = 1500;
  constexpr std::size_t max_size = 250'000;
  Node node{.operation = operation, .arguments = std::move(arguments)};
  for (const Expression& argument : node.arguments) {
    node.depth = std::max(node.depth, argument->depth + 1);
    node.size += argument->size;
  }
  if (node.depth > max_depth || node.size > max_size) {
    throw InputError("The formula or its derivative is too large to work with. Simplify it.");
  }
  return std::make_shared<const Node>(std::move(node));
}

}  // namespace fb
