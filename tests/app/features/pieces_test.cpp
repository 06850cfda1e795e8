// Whole figures from the Build panel.
#include <cmath>
#include <numbers>

#include "app/support/panel_test.h"
#include "compile/compile.h"
#include "engine/run/run.h"
#include "io/world_file.h"
#include "model/parameters.h"

namespace fb {
namespace {

class Pieces : public PanelTest {
 protected:
  Pieces() { open(R"({"freebody": 2, "gravity": 10})"); }

  void drop_in(const QString& piece) {
    tap_button("Build");
    tap_button(piece);
    tap_button("Add to the world");
    settle();
  }
  /// The time is line 0.
  const AnswerLine& answer(std::size_t line) {
    settle();
    return playback().recording().stops.at(0).answer.at(line);
  }
};

TEST_F(Pieces, AnInclineWithAPulleyIsRightAtEveryAngle) {
  drop_in("Incline with pulley");
  for (const int degrees : {30, 5, 60}) {
    type_into("θ", QString::number(degrees));
    const double angle = degrees * std::numbers::pi / 180;
    const double acceleration = 10 * (3 - 2 * std::sin(angle) - 0.4 * std::cos(angle)) / 5;
    EXPECT_NEAR(answer(1).value, acceleration, 1e-9);
    EXPECT_NEAR(answer(2).value, 3 * (10 - acceleration), 1e-9);
  }
}

TEST_F(Pieces, GiveTheirTextbookAnswers) {
  const std::vector<std::pair<QString, double>> first_answers{{"Table with pulley", 2},
                                                              {"Atwood machine", 2},
                                                              {"Cliff", 5 * std::numbers::sqrt3 * (5 + 15) / 10},
                                                              {"Loop", std::sqrt(8.0)},
                                                              {"Pendulum", std::sqrt(20 - 10 * std::numbers::sqrt3)},
                                                              {"Spring and block", 0.5 * std::sqrt(10.0)},
                                                              {"Ladder", 50 / std::numbers::sqrt3},
                                                              {"See-saw", 5 / (4 + 6.75 + 4)}};
  for (const auto& [piece, expected] : first_answers) {
    open(R"({"freebody": 2, "gravity": 10})");
    drop_in(piece);
    EXPECT_NEAR(answer(1).value, expected, 1e-8) << piece.toStdString();
  }
}

TEST_F(Pieces, TwoCartsAnswerBeforeAndAfter) {
  drop_in("Two carts");
  play_to_stop();
  EXPECT_TRUE(says("A collides at t = 0.733 s."));
  EXPECT_NE(button(QStringLiteral("3.00 m/s → 2.00 m/s")), nullptr);
  EXPECT_NE(button(QStringLiteral("9.00 J → 6.00 J")), nullptr);
}

TEST_F(Pieces, ASecondHasItsOwnNamesAndSlidersAndIsOneUndoStep) {
  drop_in("Atwood machine");
  const World first = world();
  drop_in("Atwood machine");
  type_into("m2", "2");
  EXPECT_EQ(world().halts, first.halts);
  EXPECT_NEAR(start_of(0).acceleration.y, 0, 1e-12);
  EXPECT_NEAR(start_of(2).acceleration.y, 2, 1e-9);
  tap_button("Undo");
  tap_button("Undo");
  EXPECT_EQ(world(), first);
}

TEST(StoredPieces, RunToAHaltWithoutAWarningAtEveryCornerOfTheirSliders) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator("resources/pieces")) {
    World world = load_world(file.path());
    for (unsigned corner = 0; corner < 1U << world.parameters.size(); ++corner, ++count) {
      for (std::size_t index = 0; index < world.parameters.size(); ++index) {
        Parameter& slider = world.parameters[index];
        slider.value = (((corner >> index) & 1U) != 0 ? slider.max : slider.min).value_or(Scalar());
      }
      Simulation simulation(compile(world));
      EXPECT_EQ(run_to_end(simulation, 100).status, RunStatus::Halted) << file.path() << corner;
      EXPECT_EQ(simulation.warnings(), Texts()) << file.path() << corner;
    }
  }
  EXPECT_GT(count, 100);
}

TEST_F(Pieces, ADoubleInclineMayHaveAnUprightSide) {
  tap_button("Build");
  tap_button("Double incline");
  type_into("Right angle", "90");
  tap_button("Add to the world");
  EXPECT_NEAR(start_of(1).acceleration.y, -2.5, 1e-9);
}

}  // namespace
}  // namespace fb
