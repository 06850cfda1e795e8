#include <QFile>
#include <QProcess>
#include <cmath>

#include "app/features/answer/answer_card.h"
#include "app/features/export/export_panel.h"
#include "app/style/numbers.h"
#include "app/support/window_test.h"
#include "app/view/diagram.h"

namespace fb {
namespace {

class MainJob : public WindowTest {
 protected:
  QByteArray exported_csv() {
    QFile file(folder.filePath("app.csv"));
    bool done = false;
    auto* panel = window.findChild<ExportPanel*>();
    prompts.choose(file.fileName());
    const QObject listener;
    QObject::connect(panel, &ExportPanel::exported, &listener, [&] { done = true; });
    tap_button("Export");
    tap_button("Save CSV…");
    EXPECT_TRUE(eventually([&] { return done; }));
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
  }

  QByteArray command_line_csv() {
    QFile file(folder.filePath("cli.csv"));
    prompts.choose(folder.filePath("thrown.freebody"));
    window.files().save_as();
    EXPECT_FALSE(document().is_modified());
    EXPECT_EQ(QProcess::execute(FREEBODY_CLI, {"run", document().path(), "--csv", file.fileName()}), 0);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
  }
};

TEST_F(MainJob, FromTheGalleryToAnExactAnswerAndTheCommandLinesTable) {
  ASSERT_NO_FATAL_FAILURE(tap_button("Projectile"));
  settle();
  ASSERT_EQ(document().title(), "Projectile");

  const BodyState original = start_of(0);
  drag(centre_of(0), centre_of(0) + QPointF(60, -90));
  const Vec2 place = start_of(0).position;
  EXPECT_LT(norm(place - original.position - Vec2{60, 90} / view().camera().scale()), snap_reach());

  const QPointF tip = view().current_scene().velocity_tip(0).value_or(QPointF());
  drag(tip, tip + QPointF(-20, -25));
  const Vec2 velocity = start_of(0).velocity;
  EXPECT_LT(velocity.x, original.velocity.x);
  EXPECT_GT(velocity.y, original.velocity.y);
  EXPECT_EQ(start_of(0).position, place);
  EXPECT_EQ(document().history().count(), 2U);

  play_to_stop();
  // It lands at y = 0: v_y² = v_y0² + 2gh, and t = (v_y0 + |v_y|)/g.
  const double g = 9.81;
  const double fall_speed = std::sqrt(velocity.y * velocity.y + 2 * g * place.y);
  const double time = (velocity.y + fall_speed) / g;
  const double speed = std::hypot(velocity.x, fall_speed);
  const auto* card = window.findChild<AnswerCard*>();
  EXPECT_TRUE(card->isVisible());
  EXPECT_TRUE(card->text().contains("t = " + format_digits(time, 8) + " s")) << card->text().toStdString();
  EXPECT_TRUE(card->text().contains("speed = " + format_digits(speed, 8) + " m/s")) << card->text().toStdString();

  const std::vector<Arrow> arrows = arrows_in(view().current_scene());
  EXPECT_TRUE(std::ranges::any_of(
      arrows, [](const Arrow& arrow) { return arrow.label.startsWith("weight") && arrow.line.dy() > 0; }));
  const Recording& recording = playback().recording();
  EXPECT_NEAR(recording.trails.at(0).back().x, place.x + velocity.x * time, 1e-8);
  EXPECT_EQ(recording.graphs.at(0).y.at(0).values.size(), recording.times.size());

  const QByteArray csv = exported_csv();
  EXPECT_GT(csv.count('\n'), 40);
  EXPECT_EQ(csv.toStdString(), command_line_csv().toStdString());
}

}  // namespace
}  // namespace fb
