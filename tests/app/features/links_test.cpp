#include <QClipboard>
#include <QProcess>
#include <QStandardPaths>

#include "app/features/lesson/lesson_screen.h"
#include "app/features/links/qr_code.h"
#include "app/platform/preferences.h"
#include "app/support/panel_test.h"
#include "app/window/workspace.h"
#include "io/files.h"
#include "io/link.h"
#include "io/world_file.h"

namespace fb {
namespace {

class LinksTest : public PanelTest {
 protected:
  LinksTest() {
    set_link_address({});
    QGuiApplication::clipboard()->clear();
  }

  void from_menu(const QString& item) {
    tap_button("Menu");
    choose(item);
  }
  void share(const World& shared) {
    window.files().open_to_edit(shared);
    settle();
    from_menu("Share as a link…");
    type_into("Web address", site);
  }
  void paste(const std::string& text) {
    QGuiApplication::clipboard()->setText(QString::fromStdString(text));
    from_menu("Paste a world or a link");
  }
  std::string copied_link() {
    tap_button("Copy link");
    return QGuiApplication::clipboard()->text().toStdString();
  }

  static constexpr const char* site = "https://school.example/freebody/";
  const World lesson = load_world("examples/lessons/08-truck-and-car.freebody");
};

TEST_F(LinksTest, ALessonGoesOutAsALinkAndOpensFromItAsALesson) {
  share(lesson);
  const std::string link = copied_link();
  EXPECT_TRUE(link.starts_with("https://school.example/freebody/#world="));
  EXPECT_EQ(linked_world(link), lesson);
  EXPECT_EQ(link_address(), site);
  open_ball();
  paste("For Monday: " + link + ".");
  ASSERT_EQ(all_shown<LessonScreen>().size(), 1);
  EXPECT_EQ(all_shown<LessonScreen>().front()->document().world().questions, lesson.questions);
}

TEST_F(LinksTest, AnotherProgramReadsTheCodeFromTheScreenAndFromItsFile) {
  const QString reader = QStandardPaths::findExecutable("zbarimg");
  if (reader.isEmpty()) GTEST_SKIP() << "It needs zbarimg, of ZBar.";
  const auto read = [&](const QString& name) {
    QProcess process;
    process.start(reader, {"--quiet", "--raw", "-Sdisable", "-Sqrcode.enable", folder.filePath(name)});
    process.waitForFinished(-1);
    return process.readAllStandardOutput().trimmed().toStdString();
  };
  share(lesson);
  const std::string link = copied_link();
  prompts.choose(folder.filePath("code.png"));
  tap_button("Save code…");
  ASSERT_TRUE(eventually([this] { return says("Saved code.png"); }));
  EXPECT_EQ(read("code.png"), link);
  tap_button("Enlarge code");
  EXPECT_GT(all_shown<QrView>().back()->height(), 700);
  window.grab().save(folder.filePath("screen.png"));
  EXPECT_EQ(read("screen.png"), link);
}

TEST_F(LinksTest, AWebPageHoldsTheLink) {
  share(lesson);
  prompts.choose(folder.filePath("lesson.html"));
  tap_button("Save web page…");
  ASSERT_TRUE(eventually([this] { return says("Saved lesson.html"); }));
  EXPECT_EQ(linked_world(read_file(QFileInfo(folder.filePath("lesson.html")).filesystemFilePath())), lesson);
}

TEST_F(LinksTest, NoLinkIsGivenWithoutAFitAddress) {
  open_ball();
  from_menu("Share as a link…");
  EXPECT_EQ(button("Copy link"), nullptr);
  type_into("Web address", site);
  type_into("Web address", "school.example");
  EXPECT_TRUE(says("must begin with https://"));
  EXPECT_EQ(copied_link(), "");
  EXPECT_EQ(link_address(), site);
}

TEST_F(LinksTest, AWorldTooLargeForACodeStillHasItsLink) {
  World large = parse_world(dropped_ball);
  std::string noise;
  for (int word = 1; word < 2000; ++word) noise += std::to_string(word * word * 7919LL % 1000003) + ' ';
  large.settings.set(settings_key::description, noise);
  share(large);
  EXPECT_TRUE(says("too long for a QR code"));
  EXPECT_EQ(button("Save code…"), nullptr);
  EXPECT_EQ(linked_world(copied_link()), large);
}

TEST_F(LinksTest, ABadLinkSaysWhyAndChangesNothing) {
  open(dropped_ball);
  const std::string link = make_link(site, world_text(lesson));
  for (const auto& [text, reason] : std::vector<std::pair<std::string, QString>>{
           {link.substr(0, 300), "cut short"},
           {std::string(link).replace(link.find('=') + 1, 1, "A"), "damaged"},
           {site, "no world in it"},
           {"#world=" + std::string(max_link_length + 1, 'e'), "too large"},
           {make_link(site, R"({"freebody": 1, "bodies": [{"mass": -1}]})"), "mass"}}) {
    paste(text);
    EXPECT_TRUE(says(reason)) << reason.toStdString();
    EXPECT_EQ(window.currentWidget(), static_cast<QWidget*>(&window.workspace()));
    EXPECT_EQ(world(), parse_world(dropped_ball));
  }
}

TEST_F(LinksTest, AWorldThatQuotesALinkIsPastedAsItself) {
  open_ball();
  paste(R"({"freebody": 1, "title": "Mine", "description": ")" + make_link(site, dropped_ball) + "\"}");
  EXPECT_EQ(document().title(), "Mine");
}

}  // namespace
}  // namespace fb
