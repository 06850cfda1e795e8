#include "app/platform/disk_storage.h"

#include <QDesktopServices>
#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QThreadPool>
#include <QUrl>
#include <QUuid>
#include <utility>

#include "io/files.h"

namespace fb {
namespace {

QString folder_name(DataFolder folder) {
  switch (folder) {
    case DataFolder::Library: return QStringLiteral("library");
    case DataFolder::Shelf: return QStringLiteral("shelf");
    case DataFolder::Unsaved: break;
  }
  return QStringLiteral("unsaved");
}

// It is made if it can be.
QDir folder_on_disk(DataFolder which) {
  QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + u'/' + folder_name(which));
  folder.mkpath(folder.absolutePath());
  return folder;
}

FileInfo info_of(const QFileInfo& file) { return {file.absoluteFilePath(), file.lastModified(), file.size()}; }

std::vector<FileInfo> world_files_in(DataFolder folder) {
  std::vector<FileInfo> files;
  const QStringList pattern{QStringLiteral("*.freebody")};
  for (const QFileInfo& file : folder_on_disk(folder).entryInfoList(pattern, QDir::Files, QDir::Time))
    files.push_back(info_of(file));
  return files;
}

FileContents read_from_disk(const QString& path) {
  const QFileInfo file(path);
  return {info_of(file), read_file(file.filesystemFilePath())};
}

FileInfo write_to_disk(const QString& path, std::string_view bytes) {
  write_file(QFileInfo(path).filesystemFilePath(), bytes);
  return info_of(QFileInfo(path));
}

/// A lock beside the file tells the other windows that its holder is alive.
class LockedFile : public HeldFile {
 public:
  // The default stale time stays: it frees a lock left by another machine, and a living owner's cannot be removed.
  explicit LockedFile(const QString& path) : path_(path), lock_(path + ".lock") { writer_.setMaxThreadCount(1); }

  bool claim() { return lock_.isLocked() || lock_.tryLock(0); }

  void store(std::function<std::string()> make_bytes, Reply<std::optional<InputError>> reply) override {
    writer_.start([this, make_bytes = std::move(make_bytes), reply = std::move(reply)] {
      // Where the lock cannot be made, neither can the file, and its error says why.
      claim();
      const Fallible<FileInfo> written = outcome_of([&] { return write_to_disk(path_, make_bytes()); });
      const std::optional<InputError> error = written.error() ? std::optional(*written.error()) : std::nullopt;
      QMetaObject::invokeMethod(&writer_, [reply, error] { reply(error); });
    });
  }

  void remove() override {
    writer_.start([this] {
      QFile::remove(path_);
      lock_.unlock();
    });
  }

  void flush() override { writer_.waitForDone(); }

 private:
  QString path_;
  QLockFile lock_;
  QThreadPool writer_;  ///< of one thread, which keeps things in order. It goes first, and waits for its work
};

}  // namespace

QString DiskStorage::path_in(DataFolder folder, const QString& file_name) const {
  return folder_on_disk(folder).absoluteFilePath(file_name);
}

void DiskStorage::list(DataFolder folder, Reply<std::vector<FileInfo>> reply) { reply(world_files_in(folder)); }

void DiskStorage::look_up(const QString& path, Reply<std::optional<FileInfo>> reply) {
  const QFileInfo file(path);
  reply(file.isFile() ? std::optional(info_of(file)) : std::nullopt);
}

void DiskStorage::fetch(const QString& path, Reply<Fallible<FileContents>> reply) {
  reply(outcome_of([&] { return read_from_disk(path); }));
}

void DiskStorage::store(const QString& path, std::string bytes, Reply<Fallible<FileInfo>> reply) {
  reply(outcome_of([&] { return write_to_disk(path, bytes); }));
}

void DiskStorage::remove(const QString& path) { QFile::remove(path); }

void DiskStorage::move(const QString& path, const std::optional<QString>& new_path, Reply<Fallible<QString>> reply) {
  QFile file(path);
  if (new_path ? file.rename(*new_path) : file.moveToTrash()) return reply(file.fileName());
  reply(InputError("The file cannot be moved: " + file.errorString().toStdString() + ".")
            .within(new_path.value_or(path).toStdString()));
}

// Each file gets a folder of its own, so that none that is open is replaced. It stays for the other program.
void DiskStorage::hand_over(const QString& file_name, std::string bytes, Reply<Fallible<bool>> reply) {
  reply(outcome_of([&] {
    QTemporaryDir folder;
    if (!folder.isValid()) throw InputError(folder.errorString().toStdString());
    const FileInfo file = write_to_disk(folder.filePath(file_name), bytes);
    const bool is_taken = QDesktopServices::openUrl(QUrl::fromLocalFile(file.path));
    folder.setAutoRemove(!is_taken);
    return is_taken;
  }));
}

std::shared_ptr<HeldFile> DiskStorage::hold_new() {
  return std::make_shared<LockedFile>(
      path_in(DataFolder::Unsaved, QUuid::createUuid().toString(QUuid::Id128) + ".freebody"));
}

void DiskStorage::hold_abandoned(Reply<std::vector<AbandonedFile>> reply) {
  std::vector<AbandonedFile> found;
  for (const FileInfo& entry : world_files_in(DataFolder::Unsaved)) {
    const auto file = std::make_shared<LockedFile>(entry.path);
    if (!file->claim()) continue;
    const Fallible<FileContents> contents = outcome_of([&] { return read_from_disk(entry.path); });
    if (contents.error() == nullptr) found.push_back({contents.value(), file});
  }
  reply(found);
}

}  // namespace fb
