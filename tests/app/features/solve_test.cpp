#include <QClipboard>
#include <QProcess>
#include <cmath>

#include "app/features/answer/answer_card.h"
#include "app/features/solve/analysis_panel.h"
#include "app/features/solve/number_table.h"
#include "app/features/solve/world_marks.h"
#include "app/support/panel_test.h"
#include "io/files.h"
#include "io/world_file.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// Its range is 40 sin 2θ metres.
constexpr std::string_view thrown_ball = R"json({
  "freebody": 1, "gravity": 10,
  "parameters": {"θ": {"value": "20°", "min": "15°", "max": "75°"}, "v": {"value": 20, "min": 10, "max": 30, "unit": "m/s"}},
  "bodies": [{"name": "ball", "velocity": ["v cos(θ)", "v sin(θ)"]}],
  "halts": [{"when": "ball.y = 0"}], "graphs": [{"y": ["ball.y"]}], "report": ["ball.x"]})json";

class AnalysisTest : public PanelTest {
 protected:
  void begin(std::string_view world_text, const QString& mode) {
    open(world_text);
    tap_button("Solve");
    tap_button(mode);
  }
  void tap_all(const QStringList& names) {
    for (const QString& name : names) tap_button(name);
  }
  [[nodiscard]] bool comes_to_say(const QString& text) {
    return eventually([&] { return says(text) || says_an_error(); }) && says(text);
  }
  bool says_an_error() {
    return std::ranges::any_of(all_shown<QLabel>(),
                               [](const QLabel* label) { return label->property("tone") == "danger"; });
  }
  std::vector<Chart> charts() {
    const QList<ChartStrip*> strips = all_shown<ChartStrip>();
    return strips.isEmpty() ? std::vector<Chart>() : strips.first()->charts();
  }
  double parameter(const std::string& name) { return ParameterValues(world()).find(name).value_or(no_value); }
  /// Whether the world is painted in about this colour at a point.
  bool is_marked(Vec2 point, const QColor& color) {
    return eventually([&] {
      const QColor seen = view().viewport()->grab().toImage().pixelColor(pixel(point).toPoint());
      return std::abs(seen.red() - color.red()) + std::abs(seen.green() - color.green()) +
                 std::abs(seen.blue() - color.blue()) <
             130;
    });
  }
  QString answer() { return shown<AnswerCard>("Answer").text(); }
};

TEST_F(AnalysisTest, TheCardShowsOnlyTheDigitsThatHoldOfACoarseRun) {
  // Euler's method lands late by about half a step.
  open(R"({"freebody": 1, "gravity": 10, "solver": {"integrator": "euler", "dt": 0.004}, "report": ["A.x"],
           "bodies": [{"position": [3, 5]}], "halts": [{"when": "A.y = 0"}]})");
  play_to_stop();
  ASSERT_TRUE(comes_to_say("too coarse"));
  EXPECT_TRUE(answer().contains("t = 1.00 s\nA.x = 3.0000000 m")) << answer().toStdString();
}

TEST_F(AnalysisTest, TheCardSaysWhenARunIsChaotic) {
  open(R"({"freebody": 1, "bodies": [{"name": "A", "position": [0.6, 0.8]}, {"name": "B", "position": [0.6, 1.8]}],
           "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": ["A", "B"]}],
           "halts": [{"when": "t = 50"}], "report": ["B.x"], "view": {"rate": 50}})");
  play_to_stop();
  ASSERT_TRUE(comes_to_say("chaotic"));
  EXPECT_TRUE(answer().contains("±")) << answer().toStdString();
}

TEST_F(AnalysisTest, TheCardSaysWhenItCannotVouch) {
  // The throw peaks at 5 m, and only Euler's method reaches the ceiling.
  open(R"({"freebody": 1, "gravity": 10, "solver": {"integrator": "euler", "dt": 0.01}, "report": ["A.y"],
           "bodies": [{"name": "A", "velocity": [0, 10]}], "tracks": [{"y": "5.02", "flip": true}],
           "halts": [{"when": "t = 1.5"}]})");
  play_to_stop();
  EXPECT_TRUE(comes_to_say("cannot vouch"));
}

TEST_F(AnalysisTest, SolvesFromTheCardAndAppliesTheSecondSolution) {
  open(thrown_ball);
  play_to_stop();
  tap_button("Solve for…");
  tap_entry("Target value");
  tap_keys({"3", "0", "Done"});
  tap_button("Find solutions");
  ASSERT_TRUE(comes_to_say("2 solutions"));
  EXPECT_TRUE(says("θ = 24.295189°"));  // asin(3/4) / 2
  tap_button("Apply 2");
  EXPECT_NEAR(std::cos(2 * parameter("θ")), -std::sqrt(7.0) / 4, 1e-10);
  EXPECT_TRUE(eventually([this] { return button("30.0 m") != nullptr; }));
  EXPECT_TRUE(says("2 solutions"));
  tap_button("Undo");
  EXPECT_NEAR(parameter("θ"), std::numbers::pi / 9, 1e-15);
  EXPECT_FALSE(says("2 solutions"));
}

// Its velocity is (12, 9) m/s.
TEST_F(AnalysisTest, SolvesForTwoUnknowns) {
  begin(thrown_ball, "Solve for");
  type_into("Target value", "21.6");
  tap_all({"Another unknown", "v", "Quantity 2", "Time"});
  type_into("Target value 2", "1.8");
  tap_button("Find solutions");
  ASSERT_TRUE(comes_to_say("v = 15 m/s"));
  tap_button("Apply");
  EXPECT_NEAR(std::tan(parameter("θ")), 0.75, 1e-9);
  EXPECT_NEAR(parameter("v"), 15, 1e-8);
}

TEST_F(AnalysisTest, SolvesForAFieldAMaximumAndTheNearestMiss) {
  begin(thrown_ball, "Solve for");
  tap_all({"Max", "Find solutions"});
  EXPECT_TRUE(comes_to_say("θ = 45°"));

  tap_all({"Target", "Number to vary", "ball", "Velocity y", "Quantity", "Time"});
  type_into("Target value", "3");
  tap_button("Find solutions");
  ASSERT_TRUE(comes_to_say("ball.velocity.y = 15 m/s"));
  type_into("To", "10");
  tap_button("Find solutions");
  ASSERT_TRUE(comes_to_say("no solution"));
  EXPECT_TRUE(says("t = 2 s"));
  tap_button("Apply");
  EXPECT_EQ(start_of(0).velocity.y, 10);
}

TEST_F(AnalysisTest, APoleDoesNotFlattenSolvesChart) {
  begin(R"json({"freebody": 1, "gravity": 0, "parameters": {"p": {"value": 1, "min": -1.1, "max": 2}},
               "bodies": [{"name": "A", "velocity": ["1/p", 0]}], "halts": [{"when": "t = 1"}], "report": ["A.x"]})json",
        "Solve for");
  type_into("Target value", "2");
  tap_button("Find solutions");
  ASSERT_TRUE(comes_to_say("p = 0.5"));
  const Chart chart = charts().at(0);
  Interval all;
  all.include(chart.curves.front().ys);
  ASSERT_GT(all.high - all.low, 1000);
  const Interval shown_range = chart.up.value_or(all);
  EXPECT_LT(shown_range.low, -1);
  EXPECT_GT(shown_range.high, 2);
  EXPECT_LT(shown_range.high - shown_range.low, 100);
}

TEST_F(AnalysisTest, FindsTheSpeedThatKeepsAStringTaut) {
  begin(R"({"freebody": 1, "gravity": 5, "parameters": {"v": {"value": 4, "min": 4, "max": 7}},
            "bodies": [{"name": "A", "position": [0, -1], "velocity": ["v", 0]}],
            "constraints": [{"type": "cable", "through": [[0, 0], "A"]}], "halts": [{"on": "slack"}, {"when": "A.x = 0"}]})",
        "Solve for");
  tap_all({"Threshold", "Find solutions"});
  ASSERT_TRUE(comes_to_say("v = "));
  tap_button("Apply");
  EXPECT_NEAR(parameter("v"), 5, 1e-7);  // √(5gL)
}

TEST_F(AnalysisTest, SweepsIntoATableAChartTrailsAndTheCommandLinesCsv) {
  begin(thrown_ball, "Sweep");
  const QString path = folder.filePath("sweep.csv");
  prompts.choose(path);
  type_into("Number of values", "3");
  tap_all({"Vary another", "v", "Run the sweep"});
  ASSERT_TRUE(eventually([this] { return !charts().empty(); }));
  ASSERT_EQ(charts()[0].curves.size(), 3);
  EXPECT_NEAR(charts()[0].curves[2].xs.at(1), 45, 1e-9);
  EXPECT_NEAR(charts()[0].curves[2].ys.at(1), 90, 1e-9);
  EXPECT_EQ(shown<NumberTable>("Sweep table").accessibleDescription().count(u'\n'), 10);
  EXPECT_TRUE(is_marked({90, 0}, family_color(1)));

  tap_button("Save CSV…");
  save_world(world(), folder.filePath("world").toStdString());
  QProcess program;
  program.start(FREEBODY_CLI,
                {"sweep", folder.filePath("world"), "--vary", "θ=15°:75°:3", "--vary", "v=10:30:3", "--csv", "-"});
  ASSERT_TRUE(program.waitForFinished(60'000));
  EXPECT_EQ(read_file(path.toStdString()), program.readAllStandardOutput().toStdString());

  tap_button("Close the solver");
  EXPECT_TRUE(charts().empty());
}

TEST_F(AnalysisTest, LongWorkCanBeCancelled) {
  begin(R"({"freebody": 1, "solver": {"integrator": "rk4"}, "bodies": [{}]})", "Sweep");
  type_into("Until", "1e9");
  tap_button("Run the sweep");
  EXPECT_EQ(button("Run the sweep"), nullptr);
  tap_button("Cancel");
  EXPECT_NE(button("Run the sweep"), nullptr);
  EXPECT_FALSE(says_an_error());
}

TEST_F(AnalysisTest, FitsAPastedTable) {
  // Thrown at (15, 20) m/s: 25 m/s at atan(4/3).
  QGuiApplication::clipboard()->setText(
      "Throw 1\nt (ms)\tx\ty\n500\t7,5\t8,75\n1000\t15\t15\n1500\t\t\n2000\t30\t20\n3000\t45\t15\n");
  begin(thrown_ball, "Fit");
  tap_button("Paste a table");
  EXPECT_TRUE(shown<NumberTable>("Preview").accessibleDescription().startsWith("t (ms)\tx\ty\n500\t7.5\t8.75\n"));
  EXPECT_TRUE(comes_to_say("Row 5 is left out"));
  EXPECT_TRUE(says("read in ms and converted to s"));
  ASSERT_TRUE(eventually([this] { return charts().size() == 3; }));
  EXPECT_EQ(charts()[1].curves.at(1).ys, (std::vector{8.75, 15.0, 20.0, 15.0}));
  EXPECT_TRUE(is_marked({30, 20}, measured_color()));

  tap_button("Find the best fit");
  ASSERT_TRUE(comes_to_say("53.130102°"));
  const Chart residuals = charts().at(2);
  for (const double residual : residuals.curves.at(0).ys) EXPECT_NEAR(residual, 0, 1e-8);
  tap_button("Apply");
  EXPECT_NEAR(parameter("v"), 25, 1e-8);
}

TEST_F(AnalysisTest, MatchesTheColumnsOfAFileByHandAndNamesABadRow) {
  begin(dropped_ball, "Fit");
  const QString path = folder.filePath("fall.csv");
  prompts.choose(path);
  // y = 8 − 5t² with errors of +1, −1, +1, −1 cm, on a clock that starts at 20 s.
  write_file(path.toStdString(), "1,20,8.01\n2,20.2,7.79\n?,20.4,7.21\n4,20.6,6.19\n");
  tap_button("Open a table…");
  EXPECT_TRUE(comes_to_say("row 3, column 1: \"?\" is not a number."));
  tap_all({"Time column", "column 2", "Measured column", "column 3", "Measured quantity", "y position of the ball",
           "Count time from the first row", "Remove: Number to vary 2"});
  ASSERT_TRUE(eventually([this] { return !says_an_error(); }));
  tap_button("Find the best fit");
  EXPECT_TRUE(comes_to_say("8.0000 ± 0.0058 m"));  // √(4 / 3) cm / √4
}

TEST_F(AnalysisTest, ChecksAStudentsFormula) {
  begin(dropped_ball, "Check");
  type_into("My formula", "y(t) = h - g t^2");
  // It is off by 5t², which is 1% of the fall at t = 0.1.
  ASSERT_TRUE(comes_to_say("They part at t = 0.1 s."));
  EXPECT_TRUE(says("The largest difference is 5 m, at t = 1 s."));
  EXPECT_NEAR(charts().at(0).curves.at(1).ys.back(), -5, 1e-9);
  type_into("My formula", "h - g t^2/2");
  EXPECT_TRUE(comes_to_say("Your formula is right."));
  type_into("My formula", "h - q");
  EXPECT_TRUE(shown<Entry>("My formula").is_refused());
}

TEST_F(AnalysisTest, InPortraitTheChartIsInThePanelAndAnotherWorldStartsAfresh) {
  window.resize(700, 1000);
  begin(thrown_ball, "Sweep");
  tap_button("Run the sweep");
  ASSERT_TRUE(eventually([this] { return !charts().empty(); }));
  EXPECT_TRUE(window.findChild<AnalysisPanel*>()->isAncestorOf(all_shown<ChartStrip>().first()));
  begin(dropped_ball, "Sweep");
  EXPECT_TRUE(charts().empty());
  EXPECT_EQ(button("Number to vary")->text(), "h");
}

}  // namespace
}  // namespace fb
