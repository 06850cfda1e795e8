#include "app/platform/desktop.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QSemaphore>
#include <QSettings>
#include <QStandardPaths>
#include <QThread>

#include "app/features/recovery/recovery_file.h"
#include "app/features/shelf/shelf_store.h"
#include "app/platform/preferences.h"
#include "app/support/window_test.h"
#include "io/files.h"

namespace fb {
namespace {

TEST(ThreadJobs, RunInOrderAndReportOnTheThreadOfTheInterface) {
  const std::unique_ptr<JobQueue> queue = ThreadJobs().make_queue();
  QString heard;
  for (const char name : {'a', 'b'}) {
    queue->run([&heard, name, calls = 0](const JobQueue::Report& report) mutable {
      EXPECT_NE(QThread::currentThread(), qApp->thread());
      report([&heard, name] { heard += QThread::currentThread() == qApp->thread() ? name : '?'; });
      return ++calls < 2 ? JobQueue::Left::More : JobQueue::Left::Nothing;
    });
  }
  EXPECT_TRUE(eventually([&heard] { return heard.size() == 4; }));
  EXPECT_EQ(heard, "aabb");
}

TEST(ThreadJobs, AQueueTakesItsJobsAndReportsWithIt) {
  std::unique_ptr<JobQueue> queue = ThreadJobs().make_queue();
  QSemaphore started;
  bool was_heard = false;
  bool has_run = false;
  queue->run([&](const JobQueue::Report& report) {
    report([&was_heard] { was_heard = true; });
    started.release();
    return JobQueue::Left::More;
  });
  queue->run([&has_run](const JobQueue::Report&) {
    has_run = true;
    return JobQueue::Left::Nothing;
  });
  started.acquire();
  queue.reset();
  QCoreApplication::processEvents();
  EXPECT_FALSE(was_heard);
  EXPECT_FALSE(has_run);
}

using Dialogs = WindowTest;

TEST_F(Dialogs, AFileDialogRepliesAfterTheRequestHasReturnedAndAddsTheSuffix) {
  QString chosen;
  DialogPrompts().choose_where_to_save(window, export_request(folder.filePath("table.csv")),
                                       {&window, [&chosen](const QString& path) { chosen = path; }});
  auto* dialog = window.findChild<QFileDialog*>();
  ASSERT_NE(dialog, nullptr);
  EXPECT_TRUE(dialog->isVisible());
  dialog->findChild<QLineEdit*>()->setText("other");
  static_cast<QDialog*>(dialog)->accept();
  EXPECT_EQ(chosen, folder.filePath("other.csv"));
}

TEST_F(Dialogs, OnlyTheFirstOfTwoQuestionsIsAsked) {
  QStringList answered;
  for (const QString title : {"first", "second"}) {
    const Reply<> note(&window, [&answered, title] { answered.append(title); });
    DialogPrompts().ask(window, {title, {}, {{"No"}, {"Yes", Button::Look::Primary, note}}});
  }
  EXPECT_TRUE(answered.isEmpty());
  tap_button("Yes");
  EXPECT_EQ(answered, QStringList("first"));
  EXPECT_EQ(button("Yes"), nullptr);
}

// The places and formats of release 0.1.0, spelled out.
TEST(DiskStorage, FindsWhatTheFirstReleaseStored) {
  const QDir data(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
  const auto put = [&data](const QString& name, const std::string& text) {
    data.mkpath(QFileInfo(name).path());
    write_file(QFileInfo(data, name).filesystemFilePath(), text);
  };
  const std::string text = R"({"freebody": 1, "bodies": [{"name": "ball"}]})";
  put("library/Ball.freebody", text);
  put("shelf/000000001.0f3a.freebody", text);
  put("unsaved/9b1c.freebody",
      R"(// {"file_time":"2026-01-02T03:04:05.678Z","path":"/worlds/ball.freebody","title":"Ball"})" + ("\n" + text));
  QSettings().setValue("recent_worlds", QStringList("/worlds/ball.freebody"));

  DiskStorage disk;
  EXPECT_EQ(answer_to<std::vector<FileInfo>>([&](const auto& reply) { disk.list(DataFolder::Library, reply); }).size(),
            1U);
  EXPECT_EQ(answer_to<std::vector<ShelvedWorld>>([&](const auto& reply) { ShelfStore(disk).list(reply); }).size(), 1U);
  const auto found =
      answer_to<std::vector<AbandonedWork>>([&](const auto& reply) { find_abandoned_work(disk, reply); });
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].work.title, "Ball");
  EXPECT_EQ(found[0].work.file.path, "/worlds/ball.freebody");
  EXPECT_EQ(found[0].work.file.modified, QDateTime(QDate(2026, 1, 2), QTime(3, 4, 5, 678), Qt::UTC));
  EXPECT_EQ(recent_worlds(), QStringList("/worlds/ball.freebody"));
  QSettings().clear();
}

}  // namespace
}  // namespace fb
