#include "app/features/recovery/recovery_file.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

#include "app/platform/data_folder.h"
#include "formula/input_error.h"
#include "io/files.h"
#include "io/world_file.h"

// A recovery file is a world file whose first line is a comment, with the rest of UnsavedWork as JSON.
namespace fb {
namespace {

constexpr std::string_view comment_start = "// ";

QDir recovery_folder() { return data_folder(QStringLiteral("unsaved")); }

}  // namespace

RecoveryFile::RecoveryFile()
    : RecoveryFile(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".freebody")) {}

// The default stale time stays: it frees a lock left by another machine, and a living owner's cannot be removed.
RecoveryFile::RecoveryFile(const QString& path) : path_(path), lock_(path + ".lock") {}

bool RecoveryFile::claim() { return lock_.isLocked() || lock_.tryLock(0); }

UnsavedWork RecoveryFile::read() const {
  const std::string bytes = read_file(path_.toStdU16String());
  const QByteArray comment = QByteArray::fromStdString(bytes.substr(0, bytes.find('\n'))).mid(comment_start.size());
  const QJsonObject about = QJsonDocument::fromJson(comment).object();
  return {parse_world(bytes), about[u"title"].toString(), about[u"path"].toString(),
          QDateTime::fromString(about[u"file_time"].toString(), Qt::ISODateWithMs)};
}

void RecoveryFile::write(const UnsavedWork& work) {
  const QJsonObject about{
      {"title", work.title}, {"path", work.path}, {"file_time", work.file_time.toUTC().toString(Qt::ISODateWithMs)}};
  const std::string comment = QJsonDocument(about).toJson(QJsonDocument::Compact).toStdString();
  // Where the lock cannot be made, neither can the file, and its error says why.
  claim();
  write_file(path_.toStdU16String(), std::string(comment_start) + comment + "\n" + world_text(work.world));
}

void RecoveryFile::erase() {
  QFile::remove(path_);
  lock_.unlock();
}

std::vector<AbandonedWork> find_abandoned_work() {
  std::vector<AbandonedWork> found;
  for (const QFileInfo& entry :
       recovery_folder().entryInfoList({QStringLiteral("*.freebody")}, QDir::Files, QDir::Time)) {
    const auto file = std::make_shared<RecoveryFile>(entry.filePath());
    try {
      if (file->claim()) found.push_back({file->read(), entry.lastModified(), file});
    } catch (const InputError&) {
      continue;
    }
  }
  return found;
}

}  // namespace fb
