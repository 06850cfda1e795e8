#pragma once

#include <array>
#include <string>

#include "formula/evaluator.h"
#include "formula/expression.h"

namespace fb {

/// A formula in x (slot 0) and y (slot 1).
inline Expression in_x_and_y(const std::string& text) {
  return bind_names(parse_formula(text), text, [](const std::string& name) -> std::optional<Expression> {
    if (name == "x") return variable(0);
    if (name == "y") return variable(1);
    return std::nullopt;
  });
}

inline double value_at(const Expression& bound, double x, double y = 0) { return Evaluator(bound)(std::array{x, y}); }
inline double value_of(const std::string& text, double x = 0, double y = 0) { return value_at(in_x_and_y(text), x, y); }

inline std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int index = 0; index < count; ++index) all += text;
  return all;
}

}  // namespace fb
