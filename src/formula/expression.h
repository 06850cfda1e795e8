#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formula/input_error.h"

namespace fb {

// clang-format off
enum class Operation {
  Number, Name, Variable,
  Negate, Add, Subtract, Multiply, Divide, Power,
  Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual, And, Or, Choose,
  Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
  Exp, Ln, Log10, Log2, Sqrt, Cbrt, Abs, Sgn, Step, Floor, Ceil, Mod, Min, Max, Hypot,
};
// clang-format on

struct Node;
/// An immutable formula tree.
using Expression = std::shared_ptr<const Node>;

struct Node {
  Operation operation = Operation::Number;
  std::vector<Expression> arguments;  ///< Min, Max and Hypot have exactly two: longer lists nest.
  double number = 0;                  ///< of a Number
  std::size_t slot = 0;               ///< of a Variable: its index among the values given to an Evaluator
  std::string name;       ///< of a Name: "k", "A.rope.x", "distance(A,B)", "[cm]", or "at(1,A.x)" with its arguments
  Spot spot;              ///< of a Name: where it stands in the text
  std::size_t depth = 1;  ///< of the tree from here down
  std::size_t size = 1;   ///< of that tree, counting a shared branch each time it occurs
};

inline constexpr std::size_t max_formula_characters = 10'000;
inline constexpr std::size_t max_formula_levels = 200;

Expression number(double value);
Expression variable(std::size_t slot);
/// A node for `operation`, simplified: constants are folded, and x + 0, 1·x and the like vanish.
/// Throws InputError if the tree grows too large to work with, as repeated derivatives can.
Expression combine(Operation operation, std::vector<Expression> arguments);

/// The tree of a formula. Its names are not yet looked up. Throws InputError.
Expression parse_formula(std::string_view text);
/// As parse_formula, but `=` compares, as in halts and targets.
Expression parse_condition(std::string_view text);

/// What a name stands for, or nothing if it is unknown. It may throw an InputError that gives a better cause.
using Scope = std::function<std::optional<Expression>(const std::string& name)>;

/// `parsed` with each name replaced by its meaning in `scope`, or failing that by pi, e or deg, and simplified.
/// Errors, those thrown by `scope` too, point at the name in `text`.
Expression bind_names(const Expression& parsed, std::string_view text, const Scope& scope);

/// The simplified derivative by a variable, or by a name that is not yet bound. Steps count as flat.
Expression derivative(const Expression& expression, std::size_t slot);
Expression derivative(const Expression& expression, std::string_view name);

/// The formula as a person would write it. parse_formula reads it back if it has no Variable.
std::string to_text(const Expression& expression);

/// Every Name node in a tree, in the order of the text.
std::vector<Expression> names_in(const Expression& parsed);

/// `text` with the name `from` replaced by `to`, also inside "A.rope.x" and "distance(A, B)", and otherwise as typed.
/// After a dot, only names of parts are replaced: renaming a body "x" leaves "B.x" alone.
std::string rename_in_formula(std::string_view text, std::string_view from, std::string_view to);

}  // namespace fb
