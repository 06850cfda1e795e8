#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "formula/bounds_of.h"
#include "formula/formula_support.h"

namespace fb {
namespace {

ValueRange bounds_over(const std::string& text, ValueRange x) {
  return bounds_of(in_x_and_y(text), std::array{x, ValueRange{}});
}

TEST(Bounds, HoldEveryValue) {
  std::minstd_rand dice(1);
  const auto between = [&](double low, double high) { return std::lerp(low, high, dice() / 2147483647.0); };
  for (const std::string text :
       {"x^2 - 3x",         "x^3",          "x^(-2)",        "2^x",       "1/x",           "abs(x) sin(3x)",
        "cos(x)/(1 + x^2)", "tan(x)",       "sqrt(4 - x^2)", "exp(-x^2)", "ln(x)",         "cosh(x)",
        "atan(x)",          "floor(x) - x", "max(x, -2x)",   "min(x, 1)", "step(x - 1) x", "x < 1 ? -x : x^2",
        "mod(x, 2)",        "atan2(x, -1)", "sgn(x)"}) {
    for (int trial = 0; trial < 40; ++trial) {
      const double low = trial % 4 == 0 ? std::round(between(-4, 4)) : between(-4, 4);
      const double high = low + between(0, 5);
      const ValueRange bounds = bounds_over(text, {low, high});
      const Evaluator formula(in_x_and_y(text));
      for (int sample = 0; sample <= 50; ++sample) {
        const double value = formula(std::array{std::lerp(low, high, sample / 50.0), 0.0});
        EXPECT_FALSE(value < bounds.low - 1e-12 || value > bounds.high + 1e-12)
            << text << " from " << low << " to " << high;
      }
    }
  }
}

TEST(Bounds, AreTightWhereTheVariableComesOnce) {
  EXPECT_EQ(bounds_over("1 + x^2", {-1, 2}).low, 1);
  EXPECT_EQ(bounds_over("1 + x^2", {-1, 2}).high, 5);
  EXPECT_EQ(bounds_over("0.3 sin(x)", {-100, 100}).high, 0.3);
}

}  // namespace
}  // namespace fb
