#include "app/features/shelf/shelf_store.h"

#include <QUuid>
#include <utility>

#include "app/platform/data_folder.h"
#include "formula/input_error.h"
#include "io/world_file.h"

namespace fb {
namespace {

std::optional<World> shelved_world(const QFileInfo& file) {
  try {
    return load_world(file.filesystemFilePath());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

ShelfStore::ShelfStore() : folder_(data_folder(QStringLiteral("shelf"))) {}

// Each is named HEIGHT.UNIQUE.freebody.
QFileInfoList ShelfStore::files() const {
  return folder_.entryInfoList({QStringLiteral("*.freebody")}, QDir::Files, QDir::Name | QDir::Reversed);
}

std::vector<World> ShelfStore::worlds() const {
  std::vector<World> all;
  for (const QFileInfo& file : files()) {
    if (std::optional<World> world = shelved_world(file)) all.push_back(std::move(*world));
  }
  return all;
}

std::optional<World> ShelfStore::top() const {
  for (const QFileInfo& file : files()) {
    if (std::optional<World> world = shelved_world(file)) {
      top_path_ = file.filePath();
      return world;
    }
  }
  return std::nullopt;
}

void ShelfStore::put(const World& world) {
  const qlonglong height = files().value(0).baseName().toLongLong() + 1;
  const QString name =
      QStringLiteral("%1.%2.freebody").arg(height, 9, 10, QChar(u'0')).arg(QUuid::createUuid().toString(QUuid::Id128));
  save_world(world, QFileInfo(folder_, name).filesystemFilePath());
}

void ShelfStore::drop_top() {
  if (!top_path_.isEmpty()) QFile::remove(std::exchange(top_path_, {}));
}

void ShelfStore::clear() {
  for (const QFileInfo& file : files()) {
    if (shelved_world(file)) QFile::remove(file.filePath());
  }
}

}  // namespace fb
