#pragma once

#include <QDir>
#include <optional>
#include <vector>

#include "model/world.h"

namespace fb {

/// The worlds that have been put aside. Each is a file, so the shelf outlasts the app and all its windows share it.
class ShelfStore {
 public:
  ShelfStore();

  /// Top first. A file that cannot be read, such as one from a newer release, is left alone.
  [[nodiscard]] std::vector<World> worlds() const;
  [[nodiscard]] std::optional<World> top() const;

  /// Throws InputError if it cannot be written.
  void put(const World& world);
  /// Removes the world that top() last gave, even if another window has since put one above it.
  void drop_top();
  void clear();

 private:
  [[nodiscard]] QFileInfoList files() const;

  QDir folder_;
  mutable QString top_path_;
};

}  // namespace fb
