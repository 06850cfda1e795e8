#include <gtest/gtest.h>

#include <numbers>

#include "io/table_reading.h"

namespace fb {
namespace {

struct TableForm {
  std::string name;
  std::string text;
  std::string time = "t";
  std::string column = "x";
};

// Each holds x = 0.25, −1.5, 1200 m at t = 0, 0.5, 1 s.
const std::vector<TableForm> table_forms{
    {"commas", "t,x\n0,0.25\n0.5,-1.5\n1,1200\n"},
    {"commas and spaces", "t, x\n0, 0.25\n0.5, -1.5\n1, 1200"},
    {"semicolons", "t;x\r\n0;0,25\r\n0,5;-1,5\r\n1;1200\r\n"},
    {"tabs, decimal commas and old line ends", "t\tx\r0\t0,25\r0,5\t−1,5\r1\t1.200,0\r"},
    {"aligned", "  Time (s)   x (m)\n  0          0.25\n  0.5       -1.5\n  1       1200\n", "time"},
    {"spaces and decimal commas", "t x\n0,0 0,25\n0,5 -1,5\n1,0 1200,0\n"},
    {"comment header", "# made by a script\n# t x\n0 .25\n# halfway\n.5 -1.5\n1. +1.2e3\n"},
    {"quoted", "\"t\",\"x\"\n\"0\",\"0,25\"\n\"0,5\",\"-1,5\"\n\"1\",\"1 200\"\n"},
    {"thousands", "t,x\n0,0.25\n0.5,-1.5\n1,\"1,200\"\n"},
    {"no header", "0,0.25\n0.5,-1.5\n1,1200\n", "1", "2"},
    {"byte-order mark", "\xEF\xBB\xBFt,x\n0,0.25\n0.5,-1.5\n1,1200\n"},
    {"UTF-16", std::string("\xFF\xFEt\0,\0x\0\n\0", 10) +
                   [] {
                     std::string wide;
                     for (const char byte : std::string("0,0.25\n0.5,-1.5\n1,1200")) wide += {byte, '\0'};
                     return wide;
                   }()},
    {"titles", "Lab 3, group 2\nMass,0.2,Length,1.5\n2024,10\nt,x\n\n0,0.25\n,\n0.5,-1.5\n1,1200\n\nThe end\n"},
    {"empty cells", "t,x,y\n0,0.25,\n0.25,,3\n0.5,-1.5,NaN\n0.75,#N/A,1\n1,1200,2\n"},
    {"aligned with a gap", "t     y    x\n0     1    0.25\n0.5        -1.5\n1     3    1200\n"},
    {"a column of words", "who,t,x\nme,0,0.25\nyou,0.5,-1.5\nme,1,1200\n"},
    {"units", "t [ms];x/cm\n0;25\n500;-150\n1000;120000\n"},
    {"units after an underscore", "t_ms,x_mm\n0,250\n500,-1500\n1000,1.2E6\n"},
    {"capitals", "T (MS),X (CM)\n0,25\n500,-150\n1000,120000\n"},
    {"a row of no units", "t,x\n-,-\n0,0.25\n0.5,-1.5\n1,1200\n"},
    {"a row of units", "t,x\n(ms),(km)\n0,0.00025\n500,-0.0015\n1000,1.2\n"},
    {"a header in two lines", "\"t\n(ms)\",x\n0,0.25\n500,-1.5\n1000,1200\n"},
    {"a stopwatch", "t,x\n0:00.0,0.25\n0:00.5,-1.5\n0:01.0,1200\n"},
    {"Tracker",
     "mass_A\nt\tx\tv_{x}\n0,000000000E0\t2,500000000E-1\t\n5,000000000E-1\t-1,500000000E0\t3,1E0\n1,0E0\t1,2E3\t\n"},
    {"Tracker with commas", ",mass A,\nt,x,y,\n0.0,0.25,1,\n0.5,-1.5,1,\n1.0,1200,1,\n"},
    {"phyphox", "\"Time (s)\",\"Distance (cm)\"\n0.000000000E0,2.5E1\n5.0E-1,-1.5E2\n1.0E0,1.2E5\n", "Time (s)",
     "Distance"},
    {"Vernier", "\"Latest: Time (s)\",\"Latest: Position (m)\"\n0,0.25\n0.5,-1.5\n1,1200\n", "Time", "position"},
    {"Vernier text",
     "Vernier Format 2\ncart.cmbl 1/2/2020 10:11:12 "
     ".\nLatest\nTime\tPosition\nt\tx\ns\tcm\n\n0\t25\n0.5\t-150\n1\t120000\n"},
};

TEST(MeasuredTable, EveryFormGivesTheSameMeasurements) {
  for (const TableForm& form : table_forms) {
    SCOPED_TRACE(form.name);
    ASSERT_EQ(refusal_of(form.text, form.time, form.column), "accepted");
    const MeasuredSeries series = read_series(form.text, form.time, form.column).series.at(0);
    EXPECT_EQ(series.times, (std::vector{0.0, 0.5, 1.0}));
    ASSERT_EQ(series.values.size(), 3);
    EXPECT_DOUBLE_EQ(series.values[0], 0.25);
    EXPECT_DOUBLE_EQ(series.values[1], -1.5);
    EXPECT_DOUBLE_EQ(series.values[2], 1200);
  }
}

TEST(MeasuredTable, NamesEveryRowThatIsLeftOut) {
  EXPECT_EQ(read_series("Run 1\nt,x\n0,1\n1,\n,3\n2,4\n3,\n").notes,
            (Texts{"Row 1 is text, and is skipped: \"Run 1\".", "Row 5 is left out: no time is given.",
                   "Rows 4, 7 are left out: x is empty."}));
}

TEST(MeasuredTable, NamesTheRowAndTheCauseOfAFault) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"t,x\n0,1\n1,2O\n2,3\n", "row 3, x: \"2O\" is not a number."},
      {"t,x\n#DIV/0!,1\n1,2\n2,3\n", "row 2, t: \"#DIV/0!\" is not a number."},
      {"t,x\n0,l\n1,2\n2,3\n", "row 2, x: \"l\" is not a number."},
      {"t,x\n0,1\n1,2\nt,x\n0,1\n", "row 4, t: \"t\" is not a number."},
      {"t,x\n0,0,1,5\n0,5,2,5\n", "row 2: It has 4 cells, but the table has 2 columns."},
      {"t x y\n0 1 2\n1 2\n2 3 4\n", "row 3: It has 2 cells where others have 3"},
      {"t\tx\n0\t1,234\n1\t2,345\n", "row 2, x: \"1,234\" may have a decimal mark or a thousands mark."},
      {"t,x (m/s)\n0,1\n1,2\n", "x (m/s): It is in m/s, but A.x is in m."},
      {"t,x,x\n0,1,2\n1,2,3\n", "Columns 2 and 3 are both called \"x\"."},
      {"t,y\n0,1\n1,2\n", "The table has no column \"x\"."},
      {"t,x\n-1,1\n1,2\n", "The table begins at t = -1, in row 2, and the world at t = 0."},
      {"t,x\n1700000000,1\n1700000001,2\n", "The table begins at t = 1700000000, in row 2"},
      {"", "No row has two numbers."},
      {"PK\x03\x04", "This is a workbook"},
  };
  for (const auto& [text, start] : faults) EXPECT_EQ(refusal_of(text).substr(0, start.size()), start);
}

TEST(MeasuredTable, CountsTimeFromTheFirstRowIfAsked) {
  const std::string text = "t,x\n12.5,1\n13,2\n13.5,3\n";
  EXPECT_EQ(read_series(text, "t", "x", "A.x", TableClock::FromFirstRow).series[0].times, (std::vector{0.0, 0.5, 1.0}));
  EXPECT_EQ(read_series(text).series[0].times, (std::vector{12.5, 13.0, 13.5}));
  EXPECT_EQ(read_series(text).notes.size(), 1);
}

TEST(MeasuredTable, ConvertsCompoundUnits) {
  const auto one_in = [](const std::string& unit, const std::string& formula) {
    return read_series("t,x (" + unit + ")\n0,1\n1,1\n", "t", "x", formula).series[0].values[0];
  };
  EXPECT_DOUBLE_EQ(one_in("km/h", "A.vx"), 1 / 3.6);
  EXPECT_DOUBLE_EQ(one_in("cm/s²", "A.ax"), 0.01);
  EXPECT_DOUBLE_EQ(one_in("cm s⁻¹", "A.vx"), 0.01);
  EXPECT_DOUBLE_EQ(one_in("ms^-2", "A.ax"), 1);
  EXPECT_DOUBLE_EQ(one_in("g", "A.ax"), 9.80665);
  EXPECT_DOUBLE_EQ(one_in("g·cm/s", "A.px"), 1e-5);
  EXPECT_DOUBLE_EQ(one_in("°", "A.heading"), std::numbers::pi / 180);
  EXPECT_EQ(read_series("t,x (px)\n0,1\n1,1\n").notes.size(), 1);
}

}  // namespace
}  // namespace fb
