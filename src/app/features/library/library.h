#pragma once

#include "app/platform/storage.h"
#include "model/world.h"

// The user's own worlds: plain files in DataFolder::Library.
namespace fb {

/// Saves a copy that replaces nothing, and replies with its title: `title`, with a number after it if that is taken.
void add_to_library(Storage& storage, const World& world, const QString& title, const Reply<Fallible<QString>>& reply);

void retitle_in_library(Storage& storage, const QString& path, const QString& title,
                        const Reply<Fallible<FileInfo>>& reply);

}  // namespace fb
