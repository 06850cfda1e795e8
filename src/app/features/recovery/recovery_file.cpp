#include "app/features/recovery/recovery_file.h"

#include <QJsonDocument>
#include <QJsonObject>

#include "io/world_file.h"

// A recovery file is a world file whose first line is a comment, with the rest of UnsavedWork as JSON.
namespace fb {
namespace {

constexpr std::string_view comment_start = "// ";

UnsavedWork parse_recovery(const std::string& bytes) {
  const QByteArray comment = QByteArray::fromStdString(bytes.substr(0, bytes.find('\n'))).mid(comment_start.size());
  const QJsonObject about = QJsonDocument::fromJson(comment).object();
  return {parse_world(bytes),
          about[u"title"].toString(),
          {about[u"path"].toString(), QDateTime::fromString(about[u"file_time"].toString(), Qt::ISODateWithMs)}};
}

}  // namespace

std::string recovery_text(const UnsavedWork& work) {
  const QJsonObject about{{"title", work.title},
                          {"path", work.file.path},
                          {"file_time", work.file.modified.toUTC().toString(Qt::ISODateWithMs)}};
  const std::string comment = QJsonDocument(about).toJson(QJsonDocument::Compact).toStdString();
  return std::string(comment_start) + comment + "\n" + world_text(work.world);
}

void find_abandoned_work(Storage& storage, const Reply<std::vector<AbandonedWork>>& reply) {
  const auto parse_all = [reply](const std::vector<AbandonedFile>& files) {
    std::vector<AbandonedWork> found;
    for (const AbandonedFile& abandoned : files) {
      const Fallible<UnsavedWork> work = outcome_of([&] { return parse_recovery(abandoned.contents.bytes); });
      if (work.error() == nullptr) found.push_back({work.value(), abandoned.contents.info.modified, abandoned.file});
    }
    reply(found);
  };
  storage.hold_abandoned({reply.context(), parse_all});
}

}  // namespace fb
