#include <QClipboard>
#include <QGuiApplication>
#include <QSignalSpy>

#include "app/features/export/export_panel.h"
#include "app/features/gallery/gallery_card.h"
#include "app/support/panel_test.h"

namespace fb {
namespace {

using GalleryTest = PanelTest;
using ExportTest = PanelTest;

TEST_F(GalleryTest, TopicsAndSearchNarrowTheCards) {
  tap_button("Orbits");
  EXPECT_NE(button("Kepler's orbit"), nullptr);
  EXPECT_EQ(button("Projectile"), nullptr);
  tap_button("All");
  shown<QLineEdit>("Search").setText("PULLEYS atwood");
  EXPECT_EQ(all_shown<GalleryCard>(), QList{&shown<GalleryCard>("Atwood machine")});
  shown<QLineEdit>("Search").setText("quantum");
  EXPECT_TRUE(says("Nothing matches"));
}

TEST_F(GalleryTest, EveryExampleGetsAPicture) {
  EXPECT_GE(all_shown<GalleryCard>().size(), 40);
  for (GalleryCard* card : all_shown<GalleryCard>()) {
    card->grab();
    ASSERT_TRUE(eventually([card] { return !card->picture().isNull(); })) << card->text().toStdString();
    QImage blank = card->picture();
    blank.fill(blank.pixel(0, 0));
    EXPECT_NE(card->picture(), blank) << card->text().toStdString();
  }
}

TEST_F(ExportTest, CopiesCellsAtAChosenIntervalWithDecimalCommas) {
  open(dropped_ball);
  tap_button("Export");
  type_into("A row every", "0,25");
  type_into("Until", "0.5 s");
  tap_button("Decimal comma");
  const QSignalSpy exported(window.findChild<ExportPanel*>(), &ExportPanel::exported);
  tap_button("Copy table");
  ASSERT_TRUE(eventually([&exported] { return !exported.isEmpty(); }));
  const QStringList rows = QGuiApplication::clipboard()->text().trimmed().split(u'\n');
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[0].trimmed(), "t (s)\tball.y (m)");
  EXPECT_EQ(rows[2].section(u'\t', 0, 0), "0,25");
  EXPECT_NEAR(QLocale(QLocale::German).toDouble(rows[3].section(u'\t', 1)), 3.75, 1e-12);
}

TEST_F(ExportTest, SaysSoWhenTheFileCannotBeWritten) {
  open(dropped_ball);
  tap_button("Export");
  window.findChild<ExportPanel*>()->set_file_chooser(
      [this](const QString&) { return folder.filePath("missing/table.csv"); });
  tap_button("Save CSV…");
  EXPECT_TRUE(eventually([this] { return says("table.csv"); }));
}

}  // namespace
}  // namespace fb
