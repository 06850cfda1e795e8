#pragma once

#include "formula/expression.h"

// Arithmetic on trees, so that rules read as they do on paper.
namespace fb {

inline Expression operator-(const Expression& a) { return combine(Operation::Negate, {a}); }
inline Expression operator+(const Expression& a, const Expression& b) { return combine(Operation::Add, {a, b}); }
inline Expression operator-(const Expression& a, const Expression& b) { return combine(Operation::Subtract, {a, b}); }
inline Expression operator*(const Expression& a, const Expression& b) { return combine(Operation::Multiply, {a, b}); }
inline Expression operator/(const Expression& a, const Expression& b) { return combine(Operation::Divide, {a, b}); }

}  // namespace fb
