#include "app/forms/entry_text.h"

#include <gtest/gtest.h>

#include <numbers>

#include "app/forms/readable_formula.h"
#include "app/style/numbers.h"

namespace fb {
namespace {

Scalar entered(const QString& text, Dimension unit, const World& world = {}) {
  return parse_entry(text, entry_unit(unit, UnitSystem::Si), world);
}

TEST(EntryText, TakesADecimalCommaOnlyInALoneNumber) {
  EXPECT_EQ(entered("9,81", dimension::none), Scalar(9.81));
  EXPECT_EQ(entered("−1,5e3", dimension::none), Scalar(-1500.0));
  EXPECT_EQ(entered("max(9,81)", dimension::none), Scalar("max(9,81)"));
  EXPECT_EQ(entered("2 * 9,81", dimension::none), Scalar("2 * 9,81"));
}

TEST(EntryText, DropsOnlyTheFieldsOwnUnit) {
  EXPECT_EQ(entered("2,5kg", dimension::mass), Scalar(2.5));
  EXPECT_EQ(entered("9.8 m/s^2", dimension::acceleration), Scalar(9.8));
  EXPECT_EQ(entered("sqrt(2) m", dimension::length), Scalar("sqrt(2)"));
  EXPECT_EQ(entered("2 kg", dimension::length), Scalar("2 kg"));
}

TEST(EntryText, KeepsAnotherUnitAsItWasTyped) {
  for (const auto& [typed, kept, unit, value] :
       {std::tuple("500 g", "500 g", dimension::mass, 0.5), std::tuple("2,5cm", "2.5cm", dimension::length, 0.025),
        std::tuple("72 km/h", "72 km/h", dimension::speed, 20.0)}) {
    EXPECT_EQ(entered(typed, unit), Scalar(kept));
    EXPECT_DOUBLE_EQ(value_of_entry(typed, entry_unit(unit, UnitSystem::Si), {}), value);
  }
  EXPECT_EQ(entered("2 g", dimension::force), Scalar("2 g"));
  EXPECT_EQ(entered("2 h", dimension::time, {.parameters = {{.name = "h"}}}), Scalar("2 h"));
}

TEST(EntryText, NeverTakesAParameterForTheUnit) {
  EXPECT_EQ(entered("2 m", dimension::length, {.parameters = {{.name = "m"}}}), Scalar("2 m"));
}

TEST(EntryText, AnglesAreTypedAndShownInDegrees) {
  const EntryUnit angle = entry_unit(dimension::angle, UnitSystem::Si);
  EXPECT_EQ(entered("22,5", dimension::angle), Scalar("22.5°"));
  EXPECT_EQ(entered("30°", dimension::angle), Scalar("30°"));
  EXPECT_EQ(entered("0.5 rad", dimension::angle), Scalar(0.5));
  EXPECT_EQ(entry_text(std::numbers::pi / 6, angle), "30");
  EXPECT_EQ(entry_text("30°", angle), "30");
  EXPECT_EQ(entry_text("θ + 30°", angle), "θ + 30°");
}

TEST(ReadableFormula, GivesDerivativesAsATextbookDoes) {
  const auto slope = [](const char* formula) {
    return readable_text(derivative(parse_formula(formula), "x")).toStdString();
  };
  EXPECT_EQ(slope("sqrt(4 - x^2)"), "−x/√(4 − x²)");
  EXPECT_EQ(slope("x^2 / 4 - 2"), "x/2");
  EXPECT_EQ(slope("0.1 cos(3x)"), "−0.3·sin(3·x)");
  EXPECT_EQ(slope("x^21"), "21·x^20");
}

TEST(Numbers, ReadAsPeopleWriteThem) {
  EXPECT_EQ(format_digits(-0.0), "0");
  EXPECT_EQ(format_digits(9.99996), "10.00");
  EXPECT_EQ(format_digits(-2.5, 8), "−2.5000000");
  EXPECT_EQ(format_number(1200), "1200");
  EXPECT_EQ(format_quantity(6.674e-11, "N", 3), "6.67×10⁻¹¹ N");
  EXPECT_EQ(format_quantity(30, "°"), "30°");
}

}  // namespace
}  // namespace fb
