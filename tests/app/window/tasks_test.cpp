#include <QSignalSpy>
#include <array>
#include <cmath>
#include <numbers>

#include "app/features/answer/answer_card.h"
#include "app/features/export/export_panel.h"
#include "app/support/panel_test.h"
#include "app/support/task_test.h"
#include "io/report.h"

namespace fb {
namespace {

constexpr double standard_g = 9.81;

/// Four numbers and their rates, stepped by Runge and Kutta's classic rule. It owes nothing to the engine.
using Motion = std::array<double, 4>;

template <class Rates>
Motion stepped(const Motion& state, double step, const Rates& rates) {
  const auto moved = [](Motion from, const Motion& rate, double time) {
    for (std::size_t index = 0; index < from.size(); ++index) from.at(index) += time * rate.at(index);
    return from;
  };
  const Motion k1 = rates(state);
  const Motion k2 = rates(moved(state, k1, step / 2));
  const Motion k3 = rates(moved(state, k2, step / 2));
  const Motion k4 = rates(moved(state, k3, step));
  return moved(moved(moved(moved(state, k1, step / 6), k2, step / 3), k3, step / 3), k4, step / 6);
}

using Task = TaskTest;

TEST_F(Task, ProjectileWithQuadraticDrag) {
  act_on({"Track"});
  act_at(spot(0.5, 0.8));
  act_on({"Body"});
  act_along({spot(0.3, 0.5), spot(0.42, 0.35)});
  act_on({"Add a force", "Quadratic drag"});
  fill("Quadratic", {"0", ".", "2"});
  act_on({"Stop when…", "A lands"});
  play();
  EXPECT_EQ(actions, 11);

  const double ground = std::stod(world().tracks.at(0).get(track_key::y));
  const auto rates = [](const Motion& s) {
    const double drag = 0.2 * std::hypot(s[2], s[3]);
    return Motion{s[2], s[3], -drag * s[2], -standard_g - drag * s[3]};
  };
  Motion state{start_of(0).position.x, start_of(0).position.y, start_of(0).velocity.x, start_of(0).velocity.y};
  ASSERT_GT(state[2], 0);
  for (double step = 1e-4; step > 1e-14;) {
    const Motion next = stepped(state, step, rates);
    if (next[1] > ground) {
      state = next;
    } else {
      step /= 2;
    }
  }
  EXPECT_NEAR(on_card("A.speed"), std::hypot(state[2], state[3]), 1e-7);
}

TEST_F(Task, DoublePendulumTensionToCsv) {
  QFile file(folder.filePath("tension.csv"));
  auto* panel = window.findChild<ExportPanel*>();
  prompts.choose(file.fileName());
  const QSignalSpy exported(panel, &ExportPanel::exported);

  act_on({"Rod"});
  act_along({spot(0.45, 0.25), spot(0.52, 0.45)});
  act_on({"Rod"});
  act_along({centre_of(0), centre_of(0) + QPointF(70, 70)});
  act_on({"Graph it…", "Tension in rod2", "Export", "Save CSV…"});
  EXPECT_EQ(actions, 8);

  // Lagrange's equations for two unit masses, in the rods' angles a and b from straight down.
  const Vec2 upper = start_of(0).position - document().start().links.at(0).points.front();
  const Vec2 lower = start_of(1).position - start_of(0).position;
  const auto rates = [l1 = norm(upper), l2 = norm(lower)](const Motion& s) {
    const double cos = std::cos(s[0] - s[1]);
    const double sin = std::sin(s[0] - s[1]);
    const double first = -l2 * s[3] * s[3] * sin - 2 * standard_g * std::sin(s[0]);
    const double second = l1 * s[2] * s[2] * sin - standard_g * std::sin(s[1]);
    return Motion{s[2], s[3], (first - cos * second) / (l1 * (2 - cos * cos)),
                  (2 * second - cos * first) / (l2 * (2 - cos * cos))};
  };
  Motion s{std::atan2(upper.x, -upper.y), std::atan2(lower.x, -lower.y), 0, 0};
  ASSERT_TRUE(eventually([&exported] { return !exported.isEmpty(); }));
  ASSERT_TRUE(file.open(QFile::ReadOnly));
  EXPECT_TRUE(file.readLine().contains("t (s),rod2.tension (N)"));
  double time = 0;
  for (int row = 0; row < 30; ++row) {
    const QList<QByteArray> cells = file.readLine().trimmed().split(',');
    ASSERT_EQ(cells.size(), 2);
    const double span = cells[0].toDouble() - time;
    time += span;
    for (int step = 0; step < 1000; ++step) s = stepped(s, span / 1000, rates);
    const double tension = standard_g * std::cos(s[1]) + norm(lower) * s[3] * s[3] +
                           norm(upper) * (s[2] * s[2] * std::cos(s[0] - s[1]) + rates(s)[2] * std::sin(s[0] - s[1]));
    EXPECT_NEAR(cells[1].toDouble(), tension, 1e-7) << time;
  }
  EXPECT_GT(time, 1);
}

TEST_F(Task, AtwoodMachine) {
  act_on({"Cable"});
  act_along({spot(0.45, 0.8), spot(0.45, 0.15), spot(0.52, 0.15), spot(0.52, 0.7)});
  ASSERT_EQ(first_moving_bodies(world(), 3).size(), 2U);
  const Texts names = first_moving_bodies(world(), 2);
  act_at(centre_of(world().find(names[1])->index));
  fill("Mass", {"3"});
  act_at(centre_of(world().find(names[0])->index));
  fill("Mass", {"2"});
  act_on({"Stop when…", (names[0] + " has travelled…").c_str()});
  key_in({"1"});
  play();
  EXPECT_EQ(actions, 12);

  // v² = 2ad, with a = g (3 − 2)/(3 + 2).
  EXPECT_NEAR(on_card(QString::fromStdString(names[0]) + ".speed"), std::sqrt(2 * standard_g / 5), 1e-7);
}

TEST_F(Task, BlockOnARoughIncline) {
  act_on({"Build"});
  fill("Angle", {"3", "0"});
  fill("Friction", {"0", ".", "2"});
  act_on({"Add to the world", "Stop when…", "After a time…"});
  key_in({"2"});
  play();
  EXPECT_EQ(actions, 10);

  // v = g (sin θ − μ cos θ) t.
  EXPECT_NEAR(on_card("A.speed"), standard_g * (0.5 - 0.2 * std::numbers::sqrt3 / 2) * 2, 1e-7);
}

TEST_F(Task, BlockLeavesADome) {
  act_on({"Build", "Curve"});
  fill("y(x)", {"sqrt", "4", "-", "x", "^", "2", ")"});
  act_on({"Add to the world", "Body"});
  act_at(pixel({0.4, 2}));
  act_on({"Stop when…", "A leaves the track"});
  play();
  EXPECT_EQ(actions, 10);

  // N = 0 where m v²/R = m g y/R, and v² = 2g (y₀ − y): at two thirds of the starting height.
  EXPECT_NEAR(norm(start_of(0).position), 2, 1e-9);
  const double height = start_of(0).position.y * 2 / 3;
  EXPECT_NEAR(on_card("A.y"), height, 1e-7);
  EXPECT_NEAR(on_card("A.x"), std::sqrt(4 - height * height), 1e-7);
}

}  // namespace
}  // namespace fb
