#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QSignalSpy>
#include <QXmlStreamReader>

#include "app/features/export/export_panel.h"
#include "app/style/theme.h"
#include "app/support/panel_test.h"

namespace fb {
namespace {

class PictureExport : public PanelTest {
 protected:
  PictureExport() {
    open(dropped_ball);
    tap_button("Export");
    prompts.file = [this](const QString& name) { return path = folder.filePath(name); };
  }

  /// The words in the SVG file that a tap saves, which must be well formed and hold no bitmap.
  QStringList words_of_svg() {
    tap_button("Save SVG…");
    QFile file(path);
    EXPECT_TRUE(file.open(QFile::ReadOnly));
    QStringList words;
    QXmlStreamReader svg(&file);
    while (!svg.atEnd()) {
      if (svg.readNext() != QXmlStreamReader::StartElement) continue;
      EXPECT_NE(svg.name().toString(), "image");
      if (svg.name() == u"text") words.append(svg.readElementText());
    }
    EXPECT_FALSE(svg.hasError()) << svg.errorString().toStdString();
    return words;
  }

  QString path;
};

TEST_F(PictureExport, TheWorldIsSavedAsItIsShown) {
  tap_button("Save PNG…");
  const QImage image(path);
  ASSERT_EQ(image.size(), 2 * view().viewport()->size());
  EXPECT_EQ(image.pixelColor((2 * (centre_of(0) + QPointF(-7, -10))).toPoint()), body_color(world(), 0));
  EXPECT_TRUE(words_of_svg().contains("weight 20.0 N"));
}

TEST_F(PictureExport, AGraphIsSavedWithItsCurveAndItsWordsAsText) {
  ASSERT_FALSE(document().edit({}, [](World& changed) { changed.graphs.at(0).set(graph_key::y, {"ball.y<2&&t>0"}); }));
  settle();
  tap_button("What to export");
  tap_button("ball.y<2&&t>0");
  const QStringList words = words_of_svg();
  EXPECT_TRUE(words.contains("ball.y<2&&t>0"));
  EXPECT_TRUE(words.contains("1 s"));
  tap_button("Save PNG…");
  // The ball is below 2 m for the last fifth of its fall, so the curve ends at the top.
  const QImage image(path);
  bool has_curve = false;
  for (int y = 0; y < image.height() / 4; ++y)
    has_curve |= image.pixelColor(image.width() * 9 / 10, y) == body_color(world(), 0);
  EXPECT_TRUE(has_curve);
}

/// Stands in for the system's spreadsheet.
class Spreadsheet : public QObject {
  Q_OBJECT

 public:
  Q_SLOT void open(const QUrl& url) { opened = url.toLocalFile(); }
  QString opened;
};

using TableExport = PictureExport;

TEST_F(TableExport, GoesStraightToTheSpreadsheet) {
  Spreadsheet spreadsheet;
  QDesktopServices::setUrlHandler("file", &spreadsheet, "open");
  tap_button("Open in a spreadsheet");
  EXPECT_TRUE(eventually([&spreadsheet] { return !spreadsheet.opened.isEmpty(); }));
  QDesktopServices::unsetUrlHandler("file");
  QFile file(spreadsheet.opened);
  ASSERT_TRUE(file.open(QFile::ReadOnly));
  EXPECT_TRUE(file.readLine().contains("t (s),ball.y (m)"));
  EXPECT_EQ(file.readLine().trimmed(), "0,5");
  file.remove();
  QDir().rmdir(QFileInfo(file).path());
}

using ExportTest = PanelTest;

TEST_F(ExportTest, ALongTableCanBeCancelled) {
  open(R"({"freebody": 2, "bodies": [{"name": "A", "position": [1, 0]}],
           "constraints": [{"type": "rod", "between": [[0, 0], "A"]}]})");
  tap_button("Export");
  type_into("Until", "1e9");
  tap_button("Copy table");
  EXPECT_TRUE(says("Working…"));
  tap_button("Cancel");
  EXPECT_FALSE(says("Working…"));
  type_into("Until", "1");
  const QSignalSpy exported(window.findChild<ExportPanel*>(), &ExportPanel::exported);
  tap_button("Copy table");
  EXPECT_TRUE(eventually([&exported] { return !exported.isEmpty(); }));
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
  prompts.choose(folder.filePath("missing/table.csv"));
  tap_button("Save CSV…");
  EXPECT_TRUE(eventually([this] { return says("table.csv"); }));
}

}  // namespace
}  // namespace fb

#include "export_test.moc"
