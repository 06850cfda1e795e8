#pragma once

#include <cstddef>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formula/expression.h"

namespace fb {

inline constexpr double one_degree = std::numbers::pi / 180;

using UnaryFunction = double (*)(double);
using BinaryFunction = double (*)(double, double);
using TernaryFunction = double (*)(double, double, double);

/// How an operation is written and what it computes. Constant folding and muparser call the same function.
struct OperationRule {
  Operation operation;
  std::string_view text;  ///< its symbol, or the name of the function
  std::variant<UnaryFunction, BinaryFunction, TernaryFunction> function;

  [[nodiscard]] std::size_t arity() const { return function.index() + 1; }
};

/// For any operation that has arguments.
const OperationRule& rule_of(Operation operation);

std::optional<Operation> function_named(std::string_view name);
std::vector<std::string> function_names();

/// A node just as given, with no simplification. Throws InputError if the tree is too large.
Expression plain_node(Operation operation, std::vector<Expression> arguments);

}  // namespace fb
