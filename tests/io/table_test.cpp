#include "io/table.h"

#include <gtest/gtest.h>

#include <limits>

namespace fb {
namespace {

TEST(Table, IsWrittenInEachForm) {
  const Table table{{"t (s)", "distance(A, B) (m)"}, {{0, -1.5}, {0.25, 2.5e-9}}};
  EXPECT_EQ(csv_text(table), "t (s),\"distance(A, B) (m)\"\n0,-1.5\n0.25,2.5e-9\n");
  EXPECT_EQ(csv_text(table, DecimalMark::Comma), "t (s);\"distance(A, B) (m)\"\n0;-1,5\n0,25;2,5e-9\n");
  EXPECT_EQ(tabbed_text(table), "t (s)\t\"distance(A, B) (m)\"\n0\t-1.5\n0.25\t2.5e-9\n");
}

TEST(Table, LeavesAnUndefinedCellEmpty) {
  using Limits = std::numeric_limits<double>;
  EXPECT_EQ(csv_text({{"a", "b", "c"}, {{Limits::quiet_NaN(), 1, Limits::infinity()}}}), "a,b,c\n,1,\n");
}

TEST(Table, HeadersStayText) {
  EXPECT_EQ(csv_text({{"=1", " +1", "\t-A.y", "@x", "a\nb", "k (\"u\")"}, {}}),
            "'=1,'+1,'-A.y,'@x,a b,\"k (\"\"u\"\")\"\n");
}

TEST(Table, AFileBeyondAsciiSaysThatItIsUtf8) {
  EXPECT_EQ(csv_text({{"m/s²"}, {}}), "\uFEFFm/s²\n");
  EXPECT_EQ(tabbed_text({{"m/s²"}, {}}), "m/s²\n");
}

}  // namespace
}  // namespace fb
