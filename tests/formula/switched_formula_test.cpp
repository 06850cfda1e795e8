#include "formula/switched_formula.h"

#include <gtest/gtest.h>

#include <cmath>

#include "formula/formula_support.h"

namespace fb {
namespace {

// A formula in x, held on the branches that it takes at one place.
struct Held {
  Held(const std::string& text, double x) : formula(in_x_and_y(text), 1), modes(formula.switch_count()) {
    formula.choose_modes(std::array{x}, modes);
  }
  [[nodiscard]] double value(double x) const { return formula.value(std::array{x}, modes); }
  [[nodiscard]] double margin(std::size_t index, double x) const { return formula.margin(index, std::array{x}, modes); }

  SwitchedFormula formula;
  std::vector<double> modes;
};

TEST(SwitchedFormula, AgreesWithThePlainFormulaWhereItsModesWereChosen) {
  for (const char* text : {"abs(x)", "sgn(x)", "step(x)", "floor(x)", "ceil(x)", "mod(x, 0.75)", "min(x, 1)",
                           "max(x, -x)", "x < 1", "x <= 1", "x > 1", "x >= 1", "x == 1", "x != 1", "x ? 2 : 3",
                           "x && x - 1", "x > 1 || x < 0 ? x : 2x", "abs(abs(x) - 1)", "x^2"}) {
    for (const double x : {-1.5, -1.0, 0.0, 0.25, 1.0, 2.5}) {
      const Held held(text, x);
      EXPECT_EQ(held.value(x), value_of(text, x)) << text << " at " << x;
      for (std::size_t index = 0; index < held.modes.size(); ++index) EXPECT_GE(held.margin(index, x), 0) << text;
    }
  }
}

TEST(SwitchedFormula, StaysOnItsBranchPastTheEdge) {
  const Held held("abs(x) + 10 step(x)", 1);
  EXPECT_EQ(held.value(-2), 8);
  EXPECT_EQ(held.margin(0, 0), 0);
  EXPECT_LT(held.margin(0, -2), 0);
  EXPECT_EQ(held.formula.derivative(0).value(std::array{-2.0}, held.modes), 1);
}

TEST(SwitchedFormula, AStairEndsOnBothSides) {
  const Held held("floor(x)", 2.5);
  EXPECT_LT(held.margin(0, 1.9), 0);
  EXPECT_GT(held.margin(0, 2.9), 0);
  EXPECT_LT(held.margin(0, 3.1), 0);
}

TEST(SwitchedFormula, TheZeroOfSgnEndsAtOnce) { EXPECT_EQ(Held("sgn(x)", 0).margin(0, -0.5), -0.5); }

TEST(SwitchedFormula, AnOuterMarginHoldsInnerSwitches) { EXPECT_EQ(Held("step(abs(x) - 1)", 2).margin(1, -3), -4); }

TEST(SwitchedFormula, FallsBackWhereABranchIsUndefined) {
  EXPECT_EQ(Held("max(0, x)^1.5", 1).value(-1), 0);
  EXPECT_TRUE(std::isinf(Held("step(sqrt(x) - 1)", -1).margin(0, -1)));
}

TEST(SwitchedFormula, KnowsWhenItIsConstant) {
  EXPECT_TRUE(Held("abs(-2)", 0).formula.is_constant());
  EXPECT_FALSE(Held("step(x)", 0).formula.is_constant());
  EXPECT_TRUE(Held("step(x)", 0).formula.derivative(0).is_constant());
}

}  // namespace
}  // namespace fb
