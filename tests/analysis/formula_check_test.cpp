#include "analysis/formula_check.h"

#include "engine/support/trial.h"

namespace fb {
namespace {

FormulaCheck checked(const std::string& quantity, const std::string& formula) {
  const World fall =
      world_of(R"("gravity": 10, "parameters": {"h": 20}, "bodies": [{"name": "A", "position": [0, "h"]}])");
  Monitor monitor;
  return check_formula(fall, quantity, formula, 2, monitor);
}

TEST(FormulaCheck, AcceptsTheRightFormula) {
  EXPECT_TRUE(checked("A.y", "y(t) = h - 1/2 g t^2").agrees);
  EXPECT_TRUE(checked("A.x", "0").agrees);
}

TEST(FormulaCheck, FindsWhereAWrongOneParts) {
  // It is off by 5t², which reaches 1% of the 20 m fall at t = 0.2.
  const FormulaCheck check = checked("A.y", "h - g t^2");
  EXPECT_FALSE(check.agrees);
  EXPECT_CLOSE(check.parting_time.value_or(0), 0.2);
  EXPECT_CLOSE(check.largest_difference, 20);
  EXPECT_CLOSE(check.time_of_largest, 2);
}

TEST(FormulaCheck, MeasuresANearMissBetweenItsSamples) {
  const FormulaCheck check = checked("A.y", "h - 5t^2 + 0.1 sin(t)");
  EXPECT_FALSE(check.agrees || check.parting_time);
  EXPECT_CLOSE(check.largest_difference, 0.1);
  EXPECT_NEAR(check.time_of_largest, pi / 2, 1e-5);
}

TEST(FormulaCheck, PartsWhereTheFormulaHasNoValue) {
  EXPECT_CLOSE(checked("A.y", "h - 5t^2 + 1e-9 sqrt(1.2345 - t)").parting_time.value_or(0), 1.2345);
  EXPECT_THROW(checked("A.y", "h - q t"), InputError);
}

}  // namespace
}  // namespace fb
