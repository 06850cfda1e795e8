#pragma once

#include <vector>

#include "app/platform/storage.h"
#include "model/world.h"

namespace fb {

struct ShelvedWorld {
  World world;
  QString path;
};

/// The worlds that have been put aside. Each is a file, so the shelf outlasts the app and all its windows share it.
class ShelfStore {
 public:
  explicit ShelfStore(Storage& storage) : storage_(&storage) {}

  /// Top first. A file that cannot be read, such as one from a newer release, is left alone.
  void list(const Reply<std::vector<ShelvedWorld>>& reply) const;
  void put(const World& world, const Reply<Fallible<FileInfo>>& reply) const;
  /// Even if another window has since put one above it.
  void drop(const ShelvedWorld& shelved) const { storage_->remove(shelved.path); }
  void clear(const Reply<>& reply) const;

 private:
  Storage* storage_;
};

}  // namespace fb
