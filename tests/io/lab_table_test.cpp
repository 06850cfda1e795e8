// Units, runs and summaries as lab software and students write them.
#include <gtest/gtest.h>

#include <numbers>

#include "io/table_reading.h"

namespace fb {
namespace {

const std::string rows_in_cm = "0,25\n0.5,75\n1,125\n1.5,175\n";
const std::string rows_in_m = "0,0.25\n0.5,0.75\n1,1.25\n1.5,1.75\n";
const std::string two_runs = "0,1,0,25\n0.4,2,0.5,75\n0.8,3,1,125\n1.2,4,1.5,175\n";

// Each table holds x = 0.25 m + t × 1 m/s.
Measurements expect_the_walk(const std::string& text, const std::string& time = "t", const std::string& column = "x") {
  SCOPED_TRACE(text);
  const std::string refusal = refusal_of(text, time, column);
  EXPECT_EQ(refusal, "accepted");
  if (refusal != "accepted") return {};
  Measurements found = read_series(text, time, column);
  const MeasuredSeries& series = found.series.at(0);
  EXPECT_EQ(series.times, (std::vector{0.0, 0.5, 1.0, 1.5}));
  for (std::size_t row = 0; row < series.times.size(); ++row) {
    EXPECT_DOUBLE_EQ(series.values[row], 0.25 + series.times[row]);
  }
  return found;
}

TEST(LabTable, ReadsAUnitAnywhereInAHeader) {
  for (const std::string header :
       {"x (cm) Run #1", "x (cm).1", "x [cm]", "x/cm", "x / cm.1", "x in cm", "x (cm) ± 0.1", "x (± 0.1 cm)",
        "x/cm ±0.05", "x (cm) ± 1 mm", "x (cm +- 0.1)", "Run 1: x (cm)", "x (cm) (50 g)", "x (measured) (cm)",
        "x (cm from the wall)", "x (unit: cm)", "x / 10⁻² m", "xCm"}) {
    EXPECT_EQ(expect_the_walk("t," + header + "\n" + rows_in_cm).notes, Texts{}) << header;
  }
  expect_the_walk("millis,x_mm\n0,250\n500,750\n1000,1250\n1500,1750\n", "millis");
  EXPECT_EQ(read_series("t (min),x\n0,1\n2,1\n").series[0].times, (std::vector{0.0, 120.0}));
}

TEST(LabTable, ReadsARowOfUnits) {
  for (const std::string head : {"t,x\ns,cm\n", "t,x\n,[cm]\n", "s,cm\nt,x\n", "t,x\ns,cm\n±0.01,±0.1\n",
                                 "t,x\ns ± 0.01,cm ± 0.1\n", "t (s),x (cm)\n-----,-----\n"}) {
    EXPECT_EQ(expect_the_walk(head + rows_in_cm).notes, Texts{}) << head;
  }
}

TEST(LabTable, ReadsUnitsInTheCells) {
  expect_the_walk("t,x\n0 s,25 cm\n500 ms,750mm\n1 s,1.25 m\n1.5 s,(175 ± 1) cm\n");
  expect_the_walk("t x\n0 s 25 cm\n0.5 s 75 cm\n1 s 125 ± 1 cm\n1.5 s 175 cm\n");
  expect_the_walk("t,x,unit\n0,25,cm\n0.5,75,cm\n1,125,cm\n1.5,175,cm\n");
  EXPECT_DOUBLE_EQ(read_series("t,x\n0,10\"\n1,20\"\n").series[0].values[1], 0.508);
  EXPECT_EQ(refusal_of("t,x\n0 s,far\n1 s,3 cm\n2 s,4 cm\n"), "row 2, x: \"far\" is not a number.");
  EXPECT_TRUE(refusal_of("t,x\n0,25 cm\n1,3 kg\n").starts_with("row 3, x: \"3 kg\" cannot be converted to cm"));
  EXPECT_TRUE(refusal_of("t,x\n0,25 cm\n1,3\n2,4 mm\n").starts_with("row 3, x: \"3\" has no unit"));
}

TEST(LabTable, ReadsDegrees) {
  for (const std::string text : {"t,θ (°) Run #1\n0,0\n1,90\n", "t,θ/deg\n0,0\n1,90\n", "t,θ (±0.5°)\n0,0\n1,90\n",
                                 "t,θ\ns,degrees\n0,0\n1,90\n", "t,θ\n0,0°\n1,90°\n"}) {
    EXPECT_DOUBLE_EQ(read_series(text, "t", "θ", "A.heading").series[0].values[1], std::numbers::pi / 2) << text;
    EXPECT_DOUBLE_EQ(read_series(text, "t", "θ", "A.heading/deg").series[0].values[1], 90) << text;
  }
  EXPECT_EQ(read_series("t,θ\n0,0\n1,90\n", "t", "θ", "A.heading").notes.size(), 1);
}

TEST(LabTable, ReportsAUnitThatItDoesNotKnow) {
  for (const auto& [text, unit] :
       std::vector<std::pair<std::string, std::string>>{{"t,x (furlong) Run #1\n0,1\n1,2\n", "furlong"},
                                                        {"t,x/furlong\n0,1\n1,2\n", "furlong"},
                                                        {"t,x\ns,furlong\n0,1\n1,2\n", "furlong"},
                                                        {"t,x\n0,1 furlong\n1,2 furlong\n", "furlong"},
                                                        {"t,x (Mm)\n0,1\n1,2\n", "Mm"},
                                                        {"t,x (50 cm)\n0,1\n1,2\n", "50 cm"}}) {
    const Measurements found = read_series(text);
    EXPECT_EQ(found.series[0].values, (std::vector{1.0, 2.0})) << text;
    ASSERT_EQ(found.notes.size(), 1) << text;
    EXPECT_TRUE(found.notes[0].starts_with("The unit \"" + unit + "\" is not known")) << found.notes[0];
  }
}

TEST(LabTable, TakesNoSymbolForAUnit) {
  expect_the_walk("Zeit,s\n" + rows_in_m, "Zeit", "s");
  expect_the_walk("T,s,h\n0,0.25,1\n0.5,0.75,1\n1,1.25,1\n1.5,1.75,1\n", "T", "s");
  for (const std::string name : {"x(t)", "Height h", "x_min", "x_g"})
    expect_the_walk("t," + name + "\n" + rows_in_m, "t", name);
}

TEST(LabTable, FindsAColumnOfOneRunAndListsThoseOfSeveral) {
  expect_the_walk("Time (s) Run #1,Position (cm) Run #1\n" + rows_in_cm, "Time", "Position");
  const std::string both = "Time (s) Run #1,Position (cm) Run #1,Time (s) Run #2,Position (cm) Run #2\n" + two_runs;
  expect_the_walk(both, "Time Run #2", "Position (cm) Run #2");
  EXPECT_TRUE(refusal_of(both, "Time", "2").find(R"x("Time (s) Run #1" (column 1), "Time (s) Run #2" (column 3))x") !=
              std::string::npos);
  EXPECT_TRUE(read_series(both, "1", "4").notes.at(0).find("has its own times") != std::string::npos);
}

TEST(LabTable, KeepsTheNamesOfTrackersMasses) {
  const std::string text = "left,,right,\nt,x (cm),t,x (cm)\n" + two_runs;
  EXPECT_EQ(expect_the_walk(text, "right.t", "right: x").columns.at(1).title, "right: x (cm)");
  EXPECT_TRUE(refusal_of(text).find(R"("left: t" (column 1), "right: t" (column 3))") != std::string::npos);
}

TEST(LabTable, SkipsAndNamesASummary) {
  const std::string numbered = "n,t,x (cm)\n1,0,25\n2,0.5,75\n3,1,125\n4,1.5,175\n";
  for (const std::string& text : {numbered + "Mean,0.75,100\n", numbered + "Total,3,400\n", numbered + "μ,0.75,100\n",
                                  "t,x (cm)\n" + rows_in_cm + "Average:,100\n", "t,x (cm)\nMean,100\n" + rows_in_cm}) {
    const Texts notes = expect_the_walk(text).notes;
    ASSERT_EQ(notes.size(), 1) << text;
    EXPECT_TRUE(notes[0].find("is a summary") != std::string::npos) << notes[0];
  }
  expect_the_walk("t,x (cm),,\n0,25,,Mean,100\n0.5,75\n1,125\n1.5,175\n");
}

TEST(LabTable, RefusesANumberInBrackets) {
  EXPECT_TRUE(refusal_of("t,x\n0,(0.19)\n1,1\n2,2\n").starts_with("row 2, x: \"(0.19)\" is in brackets"));
  EXPECT_TRUE(refusal_of("t,x\n0,0\n1,1\n2,(0.19)\n").starts_with("row 4, x: \"(0.19)\" is in brackets"));
}

TEST(LabTable, SaysWhichColumnAndUnitItUsed) {
  const std::vector<UsedColumn> used = read_series("t,y [mm],x [cm]\n0,1,2\n1,2,3\n").columns;
  EXPECT_EQ(used.at(0).sentence(), R"(t is column 1, "t", with no unit, taken to be in s.)");
  EXPECT_EQ(used.at(1).sentence(), R"(A.x is column 3, "x [cm]", read in cm and converted to m.)");
}

}  // namespace
}  // namespace fb
