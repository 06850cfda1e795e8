#include "app/features/gallery/previews.h"

#include <QCoreApplication>
#include <QDir>
#include <algorithm>

#include "app/platform/gather.h"
#include "app/platform/preferences.h"
#include "app/style/label.h"
#include "io/world_file.h"

namespace fb {
namespace {

constexpr qint64 largest_previewed_file = 1'000'000;

struct Previews {
  Q_DECLARE_TR_FUNCTIONS(Gallery)
};

QByteArray resource_bytes(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Preview explained(const QString& path, const QString& text) {
  Preview preview{.path = path};
  preview.world.settings.set(settings_key::description, text.toStdString());
  return preview;
}

Preview preview_of(const QString& path, std::string_view bytes) {
  try {
    return {parse_world(bytes), path};
  } catch (const InputError& error) {
    return explained(path, Previews::tr("This cannot be opened: %1").arg(to_qt(error.what())));
  }
}

void fetch_preview(Storage* storage, const FileInfo& file, const Reply<std::optional<Preview>>& reply) {
  if (file.size > largest_previewed_file) return reply(explained(file.path, Previews::tr("Too large for a preview.")));
  const auto parse = [path = file.path, reply](const Fallible<FileContents>& fetched) {
    const InputError* error = fetched.error();
    reply(error != nullptr ? explained(path, to_qt(error->cause())) : preview_of(path, fetched.value().bytes));
  };
  storage->fetch(file.path, {reply.context(), parse});
}

void fetch_recent(Storage* storage, const QString& path, const Reply<std::optional<Preview>>& reply) {
  const auto fetch = [storage, reply](const std::optional<FileInfo>& file) {
    file ? fetch_preview(storage, *file, reply) : reply(std::nullopt);
  };
  storage->look_up(path, {reply.context(), fetch});
}

void add_recent_worlds(Storage* storage, const Reply<OwnWorlds>& reply, const std::vector<Preview>& library) {
  QStringList paths = recent_worlds();
  paths.removeIf([&library](const QString& path) { return std::ranges::count(library, path, &Preview::path) > 0; });
  const auto finish = [library, reply](const std::vector<Preview>& recent) { reply({library, recent}); };
  gather<Preview>(paths, std::bind_front(fetch_recent, storage), {reply.context(), finish});
}

}  // namespace

std::vector<Preview> example_previews() {
  const QDir folder(QStringLiteral(":/examples"));
  const QString order = QString::fromUtf8(resource_bytes(QStringLiteral(":/resources/gallery.txt")));
  QStringList names = order.simplified().split(u' ') + folder.entryList(QDir::Files, QDir::Name);
  names.removeDuplicates();
  for (const QString& lesson : QDir(folder.filePath(QStringLiteral("lessons"))).entryList(QDir::Files, QDir::Name))
    names << QStringLiteral("lessons/") + lesson;
  std::vector<Preview> previews;
  for (const QString& name : names) {
    const QString path = folder.filePath(name);
    previews.push_back(preview_of(path, resource_bytes(path).toStdString()));
  }
  return previews;
}

void fetch_own_worlds(Storage& storage, const Reply<OwnWorlds>& reply) {
  const auto fetch_library = [&storage, reply](const std::vector<FileInfo>& files) {
    gather<Preview>(files, std::bind_front(fetch_preview, &storage),
                    {reply.context(), std::bind_front(add_recent_worlds, &storage, reply)});
  };
  storage.list(DataFolder::Library, {reply.context(), fetch_library});
}

}  // namespace fb
