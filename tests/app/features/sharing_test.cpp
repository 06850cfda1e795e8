#include <QClipboard>
#include <QMimeData>
#include <QWindow>

#include "app/features/gallery/gallery_card.h"
#include "app/features/sharing/file_arrivals.h"
#include "app/support/panel_test.h"
#include "io/files.h"
#include "io/world_file.h"

namespace fb {
namespace {

class SharingTest : public PanelTest {
 protected:
  void from_menu(const QString& item) {
    tap_button("Menu");
    choose(item);
  }

  QString file_with(const QString& name, std::string_view text) {
    write_file(QFileInfo(folder.filePath(name)).filesystemFilePath(), text);
    return folder.filePath(name);
  }

  /// As a file manager would, which offers to move them.
  void drop(const QStringList& paths) {
    QMimeData files;
    files.setUrls(QUrl::fromStringList(QStringList(paths).replaceInStrings(QRegularExpression("^/?"), "file:///")));
    const QPoint middle = window.rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(window.windowHandle(), &enter);
    EXPECT_TRUE(enter.isAccepted());
    EXPECT_EQ(all_shown<FileArrivals>().size(), 1);
    QDropEvent release(middle, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(window.windowHandle(), &release);
    EXPECT_EQ(release.dropAction(), Qt::CopyAction);
    EXPECT_TRUE(all_shown<FileArrivals>().isEmpty());
  }

  QDir library_folder() { return storage.folder(DataFolder::Library); }
  QFileInfoList library_files() { return library_folder().entryInfoList(QDir::Files); }

  void open_library_with_one_world() {
    open(R"({"freebody": 1, "title": "Größe: 1/2", "bodies": [{"name": "ball"}]})");
    from_menu("Save a copy to my library");
    tap_button("Gallery");
  }
};

TEST_F(SharingTest, ADroppedFileOpensAndABadDropChangesNothing) {
  const QString path = file_with("мяч 球.freebody", dropped_ball);
  drop({path});
  ASSERT_TRUE(eventually([&] { return document().path() == path; }));
  drop({file_with("photo.png", "\x89PNG")});
  EXPECT_TRUE(eventually([this] { return says("photo.png"); }));
  drop({path, path});
  EXPECT_TRUE(eventually([this] { return says("single file"); }));
  EXPECT_EQ(world(), parse_world(dropped_ball));
}

TEST_F(SharingTest, OpensAFileThatTheSystemHandsOver) {
  const QString path = file_with("ball.freebody", dropped_ball);
  QFileOpenEvent event(path);
  QCoreApplication::sendEvent(qApp, &event);
  EXPECT_TRUE(eventually([&] { return document().path() == path; }));
}

TEST_F(SharingTest, AStepFileOpensAsANewWorldAndSaysWhatItLeftOut) {
  drop({file_with("lesson.step",
                  R"xml(<world xmlns="https://edu.kde.org/step/StepCoreXML"><time>0</time><timeScale>1</timeScale>
    <item class="Particle"><name>A</name><position>(3,4)</position><velocity>(0,0)</velocity><mass>1</mass></item>
    <item class="NoteImage"><name>photo</name></item></world>)xml")});
  ASSERT_TRUE(eventually([this] { return says("NoteImage \"photo\""); }));
  EXPECT_EQ(start_of(0).position, (Vec2{3, 4}));
  EXPECT_EQ(document().title(), "lesson");
  EXPECT_EQ(document().path(), "");
  EXPECT_TRUE(document().is_modified());
}

TEST_F(SharingTest, AWorldTravelsThroughTheClipboard) {
  open(dropped_ball);
  from_menu("Copy world as text");
  const QString text = QGuiApplication::clipboard()->text();
  open(R"({"freebody": 1})");
  tap_button("Gallery");
  QGuiApplication::clipboard()->setText(text.chopped(20));
  tap_button("Paste");
  EXPECT_TRUE(says("does not hold a world"));
  QGuiApplication::clipboard()->setText(text);
  tap_button("Paste");
  EXPECT_EQ(world(), parse_world(dropped_ball));
  EXPECT_NE(button("Gallery"), nullptr);
}

TEST_F(SharingTest, TheLibraryKeepsEveryCopyAndOpensItsOwnFiles) {
  open_library_with_one_world();
  tap_button("Größe: 1/2");
  EXPECT_EQ(document().path(), library_folder().filePath("Größe 12.freebody"));
  from_menu("Save a copy to my library");
  tap_button("Gallery");
  EXPECT_EQ(library_files().size(), 2);
  EXPECT_NE(button("Größe: 1/2 2"), nullptr);
  EXPECT_FALSE(says("Your recent worlds"));
}

TEST_F(SharingTest, RemovingFromTheLibraryCanBeUndone) {
  open_library_with_one_world();
  tap_button("Options for Größe: 1/2");
  tap_button("Remove");
  ASSERT_TRUE(eventually([this] { return button("Größe: 1/2") == nullptr; }));
  EXPECT_TRUE(library_files().isEmpty());
  tap_button("Undo");
  EXPECT_NE(button("Größe: 1/2"), nullptr);
}

TEST_F(SharingTest, RenamesAWorldInTheLibrary) {
  open_library_with_one_world();
  tap_button("Options for Größe: 1/2");
  QTimer typist;
  QObject::connect(&typist, &QTimer::timeout, [this] {
    auto* field = qobject_cast<QLineEdit*>(window.focusWidget());
    if (field == nullptr || field->accessibleName() != "Title" || !field->isVisible()) return;
    QTest::keyClicks(field, "Week 3");
    QTest::keyClick(field, Qt::Key_Return);
  });
  typist.start(10);
  tap_button("Rename…");
  ASSERT_TRUE(eventually([this] { return button("Week 3") != nullptr; }));
  const World renamed = load_world(library_files().value(0).filesystemFilePath());
  EXPECT_EQ(renamed.settings.get(settings_key::title), "Week 3");
  EXPECT_EQ(renamed.bodies.size(), 1);
}

TEST_F(SharingTest, ADamagedFileInTheLibraryIsShownWithTheReason) {
  write_file(QFileInfo(library_folder(), "torn.freebody").filesystemFilePath(), R"({"freebody": 1, "bodys": []})");
  open(dropped_ball);
  tap_button("Gallery");
  EXPECT_TRUE(shown<GalleryCard>("torn").accessibleDescription().contains("bodys"));
}

}  // namespace
}  // namespace fb
