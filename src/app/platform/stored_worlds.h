#pragma once

#include <filesystem>

#include "app/platform/storage.h"
#include "model/world.h"

// Worlds as the files of any storage.
namespace fb {

void fetch_world(Storage& storage, const QString& path, const Reply<Fallible<World>>& reply);
void store_world(Storage& storage, const World& world, const QString& path, const Reply<Fallible<FileInfo>>& reply);

/// "NAME.freebody", without the characters that some system forbids.
QString file_name_for(const QString& title);

/// As the readers and writers of files take it.
std::filesystem::path std_path(const QString& path);

}  // namespace fb
