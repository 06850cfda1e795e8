#include <gtest/gtest.h>

#include "formula/formula_support.h"
#include "formula/operations.h"

namespace fb {
namespace {

// The five-point difference errs by about h⁴.
void expect_slope_matches_differences(const std::string& text) {
  const Expression f = in_x_and_y(text);
  constexpr double x = 0.6;
  constexpr double h = 1e-3;
  const auto across = [&](double step) { return value_at(f, x + step) - value_at(f, x - step); };
  EXPECT_NEAR(value_at(derivative(f, 0), x), (8 * across(h) - across(2 * h)) / (12 * h), 1e-9) << text;
}

TEST(Derivative, OfEveryFunctionMatchesDifferences) {
  for (const std::string& name : function_names()) {
    const bool binary = rule_of(function_named(name).value_or(Operation::Sin)).arity() == 2;
    const std::string first = name == "acosh" ? "(2 + x^2" : "(x^2";
    expect_slope_matches_differences(name + first + (binary ? ", x/4)" : ")"));
  }
}

TEST(Derivative, OfOperatorsMatchesDifferences) {
  for (const char* text :
       {"-x + 2x - x x", "x/(1 + x)", "3/x", "x^x", "2^x", "(x - 2)^3", "x > 0 ? x^2 : x", "x (x < 1)"}) {
    expect_slope_matches_differences(text);
  }
}

TEST(Derivative, IsSimplified) {
  EXPECT_EQ(to_text(derivative(parse_formula("3x + 7"), "x")), "3");
  EXPECT_EQ(to_text(derivative(parse_formula("a x^2"), "x")), "a*(2*x)");
  EXPECT_EQ(to_text(derivative(parse_formula("cos(w t)"), "t")), "-(w*sin(w*t))");
  EXPECT_EQ(to_text(derivative(parse_formula("x^-1"), "x")), "-x^-2");
}

TEST(Derivative, OfAPowerIsDefinedAtZero) {
  EXPECT_EQ(value_at(derivative(derivative(in_x_and_y("x^2"), 0), 0), 0), 2);
}

TEST(Derivative, IsRefusedBeforeItGrowsHuge) {
  const Expression f = in_x_and_y(repeated("sin(x ", 190) + "x" + repeated(")", 190));
  EXPECT_THROW(derivative(derivative(derivative(f, 0), 0), 0), InputError);
}

}  // namespace
}  // namespace fb
