#include "app/platform/stored_worlds.h"

#include <QRegularExpression>

#include "io/world_file.h"

namespace fb {

void fetch_world(Storage& storage, const QString& path, const Reply<Fallible<World>>& reply) {
  const auto parse = [path, reply](const Fallible<FileContents>& fetched) {
    reply(outcome_of([&] { return parse_world_file(fetched.value().bytes, std_path(path)); }));
  };
  storage.fetch(path, {reply.context(), parse});
}

void store_world(Storage& storage, const World& world, const QString& path, const Reply<Fallible<FileInfo>>& reply) {
  const Fallible<std::string> text = outcome_of([&] { return world_file_text(world, std_path(path)); });
  if (const InputError* error = text.error()) return reply(*error);
  storage.store(path, text.value(), reply);
}

QString file_name_for(const QString& title) {
  // A leading dot would hide the file. Sixty characters of any script fit in the 255 bytes of a name.
  static const QRegularExpression unfit(QStringLiteral(R"(^[\\/:*?"<>|. ]+|[\\/:*?"<>|])"));
  static const QRegularExpression start(QStringLiteral("^.{1,60}"));
  const QString name = start.match(title.simplified().remove(unfit)).captured();
  return (name.isEmpty() ? QStringLiteral("world") : name) + QStringLiteral(".freebody");
}

std::filesystem::path std_path(const QString& path) { return path.toStdU16String(); }

}  // namespace fb
