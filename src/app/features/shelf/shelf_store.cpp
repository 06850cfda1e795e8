#include "app/features/shelf/shelf_store.h"

#include <QFileInfo>
#include <QUuid>
#include <algorithm>

#include "app/platform/gather.h"
#include "app/platform/stored_worlds.h"

// Each file is named HEIGHT.UNIQUE.freebody.
namespace fb {
namespace {

std::vector<FileInfo> top_first(std::vector<FileInfo> files) {
  std::ranges::sort(files, std::ranges::greater(), &FileInfo::path);
  return files;
}

QString name_above(const std::vector<FileInfo>& files) {
  const qlonglong top = files.empty() ? 0 : QFileInfo(top_first(files).front().path).baseName().toLongLong();
  return QStringLiteral("%1.%2.freebody")
      .arg(top + 1, 9, 10, QChar(u'0'))
      .arg(QUuid::createUuid().toString(QUuid::Id128));
}

void fetch_shelved(Storage* storage, const FileInfo& file, const Reply<std::optional<ShelvedWorld>>& reply) {
  const auto take = [path = file.path, reply](const Fallible<World>& fetched) {
    reply(fetched.error() == nullptr ? std::optional(ShelvedWorld{fetched.value(), path}) : std::nullopt);
  };
  fetch_world(*storage, file.path, {reply.context(), take});
}

}  // namespace

void ShelfStore::list(const Reply<std::vector<ShelvedWorld>>& reply) const {
  const auto fetch_all = [storage = storage_, reply](const std::vector<FileInfo>& files) {
    gather(top_first(files), std::bind_front(fetch_shelved, storage), reply);
  };
  storage_->list(DataFolder::Shelf, {reply.context(), fetch_all});
}

void ShelfStore::put(const World& world, const Reply<Fallible<FileInfo>>& reply) const {
  const auto store = [storage = storage_, world, reply](const std::vector<FileInfo>& files) {
    store_world(*storage, world, storage->path_in(DataFolder::Shelf, name_above(files)), reply);
  };
  storage_->list(DataFolder::Shelf, {reply.context(), store});
}

void ShelfStore::clear(const Reply<>& reply) const {
  list({reply.context(), [shelf = *this, reply](const std::vector<ShelvedWorld>& worlds) {
          for (const ShelvedWorld& shelved : worlds) shelf.drop(shelved);
          reply();
        }});
}

}  // namespace fb
