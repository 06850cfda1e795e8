#include "formula/expression.h"

#include <algorithm>
#include <utility>

#include "formula/operations.h"

namespace fb {
namespace {

bool is_number(const Expression& expression) { return expression->operation == Operation::Number; }
bool equals(const Expression& expression, double value) { return is_number(expression) && expression->number == value; }

double folded(Operation operation, const std::vector<Expression>& numbers) {
  const auto& function = rule_of(operation).function;
  const auto at = [&](std::size_t index) { return numbers.at(index)->number; };
  if (const auto* unary = std::get_if<UnaryFunction>(&function)) return (*unary)(at(0));
  if (const auto* binary = std::get_if<BinaryFunction>(&function)) return (*binary)(at(0), at(1));
  return std::get<TernaryFunction>(function)(at(0), at(1), at(2));
}

Expression negated(const Expression& a) { return combine(Operation::Negate, {a}); }

Expression shorter_product(const Expression& factor, const Expression& other) {
  if (equals(factor, 0)) return number(0);
  if (equals(factor, 1)) return other;
  return equals(factor, -1) ? negated(other) : nullptr;
}

// A smaller tree with the same value, or null.
Expression shorter_form(Operation operation, const std::vector<Expression>& arguments) {
  const Expression& a = arguments.front();
  const Expression& b = arguments.back();
  switch (operation) {
    case Operation::Negate: return a->operation == Operation::Negate ? a->arguments.front() : nullptr;
    case Operation::Add:
      if (equals(a, 0)) return b;
      return equals(b, 0) ? a : nullptr;
    case Operation::Subtract:
      if (equals(a, 0)) return negated(b);
      return equals(b, 0) ? a : nullptr;
    case Operation::Multiply: return is_number(a) ? shorter_product(a, b) : shorter_product(b, a);
    case Operation::Divide: return equals(a, 0) || equals(b, 1) ? a : nullptr;
    case Operation::Power:
      if (equals(b, 0)) return number(1);
      return equals(b, 1) ? a : nullptr;
    case Operation::Choose:
      if (equals(a, 0) || (is_number(b) && equals(arguments[1], b->number))) return b;
      return equals(a, 1) ? arguments[1] : nullptr;
    default: return nullptr;
  }
}

}  // namespace

Expression number(double value) { return std::make_shared<const Node>(Node{.number = value}); }

Expression variable(std::size_t slot) {
  return std::make_shared<const Node>(Node{.operation = Operation::Variable, .slot = slot});
}

Expression combine(Operation operation, std::vector<Expression> arguments) {
  if (std::ranges::all_of(arguments, is_number)) return number(folded(operation, arguments));
  if (Expression shorter = shorter_form(operation, arguments)) return shorter;
  return plain_node(operation, std::move(arguments));
}

}  // namespace fb
