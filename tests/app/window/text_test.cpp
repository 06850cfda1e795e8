#include <QAbstractButton>
#include <QClipboard>
#include <QGraphicsTextItem>
#include <QLabel>
#include <QTextDocument>
#include <QWindow>

#include "app/support/window_test.h"
#include "io/world_file.h"

namespace fb {
namespace {

const QString markup = R"(=1+1, "<img src=secret.png><b>&Bold</b>" %1 %2 [*])";

// Markup stands wherever a user's text can: in the title, description, topic, a unit and the file's name.
// Names cannot hold any, but the brackets of a formula can look like a tag.
class MarkedUpWorld : public WindowTest {
 protected:
  MarkedUpWorld() {
    QTextDocument::setDefaultResourceProvider([this](const QUrl& url) {
      if (url.toString().contains("secret")) ++files_asked_for;
      return QVariant();
    });
    World marked = parse_world(R"json({"freebody": 1, "gravity": 10, "parameters": {"b": 2},
        "bodies": [{"position": [0, 5]}], "halts": [{"when": "A.y = 0"}], "report": ["b", "-A.vy"],
        "graphs": [{"x": "(t<b) + (b>t)", "y": ["b", "-A.y"]}, {"y": "b"}]})json");
    const std::string text = markup.toStdString();
    marked.settings.set(settings_key::title, text).set(settings_key::topic, text);
    marked.settings.set(settings_key::description, text + "\n" + text);
    marked.parameters[0].unit = text;
    save_world(marked, path.toStdString());
    window.files().open_file(path);
    settle();
  }
  ~MarkedUpWorld() override { QTextDocument::setDefaultResourceProvider({}); }

  static bool is_users(const QString& text) { return text.contains("<img") || text.contains("<b)"); }

  void expect_plain(const QWidget& widget) {
    SCOPED_TRACE(widget.metaObject()->className());
    EXPECT_FALSE(is_users(widget.toolTip())) << widget.toolTip().toStdString();
    if (const auto* label = qobject_cast<const QLabel*>(&widget); label != nullptr && is_users(label->text())) {
      EXPECT_EQ(label->textFormat(), Qt::PlainText);
      ++labels_seen;
    }
    if (const auto* control = qobject_cast<const QAbstractButton*>(&widget)) {
      EXPECT_NE(control->shortcut(), QKeySequence("Alt+B"));
    }
    if (const auto* canvas = qobject_cast<const QGraphicsView*>(&widget)) {
      for (QGraphicsItem* item : canvas->items()) {
        const auto* text = qgraphicsitem_cast<QGraphicsTextItem*>(item);
        EXPECT_FALSE(text != nullptr && text->toHtml().contains("<img"));
      }
    }
  }

  void expect_all_plain() {
    settle();
    window.grab();
    for (const QWidget* widget : window.findChildren<QWidget*>()) expect_plain(*widget);
    EXPECT_EQ(files_asked_for, 0);
  }

  const QString path = folder.filePath("<img src=secret.png>.freebody");
  int files_asked_for = 0;
  int labels_seen = 0;
};

TEST_F(MarkedUpWorld, WouldBeObeyedByAStockLabel) {
  QLabel(markup).grab();
  EXPECT_GT(files_asked_for, 0);
}

TEST_F(MarkedUpWorld, StaysTextOnEveryPage) {
  EXPECT_EQ(window.windowHandle()->title(), markup + " – Freebody");
  expect_all_plain();
  for (const Section section : {Section::Settings, Section::Bodies, Section::Halts, Section::Graphs}) {
    document().select(PartRef{section, 0});
    expect_all_plain();
  }
  play_to_stop();
  expect_all_plain();
  QTest::keySequence(&window, QKeySequence::Save);
  expect_all_plain();
  window.files().open_file(path + ".missing");
  expect_all_plain();
  tap_button("Menu");
  choose("Shelf…");
  tap_button("Put this world on the shelf");
  expect_all_plain();
  QTest::keyClick(QApplication::focusWidget(), Qt::Key_Escape);
  for (const char* page : {"Export", "Gallery"}) {
    tap_button(page);
    expect_all_plain();
  }
  EXPECT_NE(button(markup), nullptr);
  EXPECT_GT(labels_seen, 5);
}

TEST_F(MarkedUpWorld, GivesASpreadsheetNothingToEvaluate) {
  const auto expect_no_formula = [] {
    ASSERT_TRUE(eventually([] { return !QGuiApplication::clipboard()->text().isEmpty(); }));
    for (const QString& cell : QGuiApplication::clipboard()->text().split(QRegularExpression("[\t\n]"))) {
      bool is_number = false;
      QString(cell).replace(u',', u'.').toDouble(&is_number);
      EXPECT_TRUE(is_number || !cell.contains(QRegularExpression("^\"? *[-+=@]"))) << cell.toStdString();
    }
    QGuiApplication::clipboard()->clear();
  };
  QGuiApplication::clipboard()->clear();
  play_to_stop();
  tap_button("Copy");
  expect_no_formula();
  tap_button("Export");
  tap_button("Copy table");
  expect_no_formula();
}

}  // namespace
}  // namespace fb
