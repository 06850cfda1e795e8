#include "app/features/library/library.h"

#include <QFileInfo>

#include "app/platform/stored_worlds.h"

namespace fb {
namespace {

World retitled(World world, const QString& title) {
  world.settings.set(settings_key::title, title.toStdString());
  return world;
}

// The storage is asked about each name, as only it knows whether capitals make a difference.
void add_numbered(Storage& storage, const World& world, const QString& title, int copy,
                  const Reply<Fallible<QString>>& reply) {
  const QString number = copy > 1 ? QStringLiteral(" %1").arg(copy) : QString();
  const QString stem = QFileInfo(file_name_for(title)).completeBaseName();
  const QString path = storage.path_in(DataFolder::Library, stem + number + ".freebody");
  const auto finish = [reply, given = QString(title + number)](const Fallible<FileInfo>& stored) {
    reply(stored.error() != nullptr ? Fallible<QString>(*stored.error()) : given);
  };
  const auto store_if_free = [=, &storage](const std::optional<FileInfo>& taken) {
    if (taken) return add_numbered(storage, world, title, copy + 1, reply);
    store_world(storage, retitled(world, title + number), path, {reply.context(), finish});
  };
  storage.look_up(path, {reply.context(), store_if_free});
}

}  // namespace

void add_to_library(Storage& storage, const World& world, const QString& title, const Reply<Fallible<QString>>& reply) {
  add_numbered(storage, world, title, 1, reply);
}

void retitle_in_library(Storage& storage, const QString& path, const QString& title,
                        const Reply<Fallible<FileInfo>>& reply) {
  const auto store_again = [=, &storage](const Fallible<World>& fetched) {
    if (const InputError* error = fetched.error()) return reply(*error);
    store_world(storage, retitled(fetched.value(), title), path, reply);
  };
  fetch_world(storage, path, {reply.context(), store_again});
}

}  // namespace fb
