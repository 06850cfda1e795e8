#pragma once

#include <QString>
#include <vector>

#include "app/platform/storage.h"
#include "model/world.h"

namespace fb {

/// What a card shows. For a file that is damaged, or too big to run for a picture, an empty world that says so.
struct Preview {
  World world;
  QString path;
};

/// In the order of resources/gallery.txt, and then any others.
std::vector<Preview> example_previews();

struct OwnWorlds {
  std::vector<Preview> library;
  std::vector<Preview> recent;  ///< those that still exist, outside the library
};

void fetch_own_worlds(Storage& storage, const Reply<OwnWorlds>& reply);

}  // namespace fb
