#include <QFile>
#include <QProcess>

#include "app/style/toast.h"
#include "app/support/window_test.h"
#include "app/window/stage.h"
#include "app/window/workspace.h"
#include "io/world_file.h"

namespace fb {
namespace {

class Files : public WindowTest {
 protected:
  Files() {
    open(R"({"freebody": 1, "bodies": [{"name": "A"}]})");
    document().edit("Mass", [](World& changed) { changed.bodies[0].set(body_key::mass, "1/4"); });
    edited = world();
  }

  void answer(const QString& choice, const QString& save_path = {}) {
    prompts.answer = choice;
    prompts.choose(save_path);
  }
  QString message() { return window.workspace().stage().toast().text(); }

  World edited;
};

TEST_F(Files, ABadFileGivesItsMessageAndLeavesTheOpenWorld) {
  QFile file(folder.filePath("bad.freebody"));
  ASSERT_TRUE(file.open(QFile::WriteOnly));
  file.write(R"({"freebody": 1, "bodies": [{"name": "B", "masss": 2}]})");
  file.close();
  window.files().open_file(file.fileName());
  EXPECT_TRUE(message().contains("masss")) << message().toStdString();
  window.files().open_file(folder.filePath("missing.freebody"));
  EXPECT_TRUE(message().contains("missing.freebody"));
  EXPECT_EQ(world(), edited);
  EXPECT_TRUE(document().history().can_undo());
}

TEST_F(Files, UnsavedWorkSurvivesCancellingAndAFailedSave) {
  answer("Cancel");
  EXPECT_FALSE(window.close());
  window.files().open_copy({});
  answer("Save");
  window.files().open_copy({});
  answer("Save", folder.filePath("no/such/folder.freebody"));
  window.files().open_copy({});
  EXPECT_TRUE(message().contains("folder.freebody"));
  EXPECT_EQ(world(), edited);
  EXPECT_TRUE(document().is_modified());
}

TEST_F(Files, WorkSavedOnTheWayOutOpensAgain) {
  const QString path = folder.filePath("kept.freebody");
  answer("Save", path);
  window.files().open_copy({});
  EXPECT_TRUE(world().bodies.empty());
  window.files().open_file(path);
  EXPECT_EQ(world(), edited);
  EXPECT_EQ(document().title(), "kept");
}

TEST_F(Files, TheSaveShortcutAsksForAPathOnlyOnce) {
  answer("Cancel", folder.filePath("first.freebody"));
  QTest::keySequence(&window, QKeySequence::Save);
  document().history().undo();
  EXPECT_TRUE(document().is_modified());
  answer("Cancel", folder.filePath("second.freebody"));
  QTest::keySequence(&window, QKeySequence::Save);
  EXPECT_FALSE(document().is_modified());
  EXPECT_EQ(load_world(folder.filePath("first.freebody").toStdString()), world());
}

TEST(AppCommandLine, ABadFlagOrFileExitsWithTwoAndNamesIt) {
  for (const char* argument : {"--nonsense", "missing.freebody"}) {
    QProcess app;
    app.start(FREEBODY_APP, {argument});
    ASSERT_TRUE(app.waitForFinished(-1));
    EXPECT_EQ(app.exitCode(), 2);
    EXPECT_TRUE(app.readAllStandardError().contains(argument + 2));
  }
}

}  // namespace
}  // namespace fb
