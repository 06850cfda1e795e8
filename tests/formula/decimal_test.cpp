#include "formula/decimal.h"

#include <gtest/gtest.h>

#include <limits>

namespace fb {
namespace {

TEST(Decimals, AreRoundedToTheNearestDouble) {
  EXPECT_EQ(read_decimal("-1.5e3"), -1500.0);
  EXPECT_EQ(read_decimal("0.1"), 0.1);
  EXPECT_EQ(read_decimal("0.00e999"), 0.0);
  EXPECT_EQ(read_decimal("9007199254740993"), 0x1p53);
  EXPECT_EQ(read_decimal("9007199254740993.00000000000000000001"), 0x1p53 + 2);
  EXPECT_EQ(read_decimal("5e-324"), std::numeric_limits<double>::denorm_min());
}

TEST(Decimals, AreWholeTextsWithinTheRangeOfADouble) {
  for (const char* text : {"", "1,5", "1 ", " 1", "1e", "0x10", "inf", "nan", "1e309", "1e-400", "0.01e-323"})
    EXPECT_EQ(read_decimal(text), std::nullopt) << text;
}

}  // namespace
}  // namespace fb
