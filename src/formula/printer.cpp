#include <cmath>

#include "formula/expression.h"
#include "formula/operations.h"
#include "formula/text.h"

namespace fb {
namespace {

// From the loosest to the tightest.
enum class Binding { Choice, Either, Both, Comparison, Sum, Product, Sign, Power, Atom };

Binding tighter(Binding binding) { return static_cast<Binding>(static_cast<int>(binding) + 1); }

Binding binding_of(const Node& node) {
  using enum Operation;
  switch (node.operation) {
    case Number: return node.number < 0 ? Binding::Sign : Binding::Atom;
    case Choose: return Binding::Choice;
    case Or: return Binding::Either;
    case And: return Binding::Both;
    case Add:
    case Subtract: return Binding::Sum;
    case Multiply:
    case Divide: return Binding::Product;
    case Negate: return Binding::Sign;
    case Power: return Binding::Power;
    default: return node.operation >= Less && node.operation <= NotEqual ? Binding::Comparison : Binding::Atom;
  }
}

std::string constant_text(double value) {
  if (std::isnan(value)) return "(0/0)";
  if (std::isinf(value)) return value > 0 ? "(1/0)" : "-(1/0)";
  return exact_text(value);
}

std::string operand_text(const Expression& operand, Binding loosest) {
  return binding_of(*operand) < loosest ? "(" + to_text(operand) + ")" : to_text(operand);
}

std::string infix_text(const Node& node) {
  const Binding binding = binding_of(node);
  const bool groups_left = binding != Binding::Power && binding != Binding::Comparison;
  const std::string gap = binding <= Binding::Sum ? " " : "";
  return operand_text(node.arguments[0], groups_left ? binding : tighter(binding)) + gap +
         std::string(rule_of(node.operation).text) + gap +
         operand_text(node.arguments[1], binding == Binding::Power ? Binding::Sign : tighter(binding));
}

std::string call_text(const Node& node) {
  const std::string second = node.arguments.size() > 1 ? ", " + to_text(node.arguments[1]) : "";
  return std::string(rule_of(node.operation).text) + "(" + to_text(node.arguments[0]) + second + ")";
}

}  // namespace

std::string to_text(const Expression& expression) {
  const Node& node = *expression;
  switch (node.operation) {
    case Operation::Number: return constant_text(node.number);
    case Operation::Name: return node.name;
    case Operation::Variable: return "#" + std::to_string(node.slot);
    case Operation::Negate: return "-" + operand_text(node.arguments[0], Binding::Power);
    case Operation::Choose:
      return operand_text(node.arguments[0], Binding::Either) + " ? " + to_text(node.arguments[1]) + " : " +
             to_text(node.arguments[2]);
    default: return binding_of(node) == Binding::Atom ? call_text(node) : infix_text(node);
  }
}

}  // namespace fb
