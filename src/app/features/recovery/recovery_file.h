#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/platform/storage.h"
#include "document/document.h"

namespace fb {

struct UnsavedWork {
  World world;
  QString title;
  WorldFile file;  ///< the world's own
};

/// The bytes of a recovery file. Throws InputError.
std::string recovery_text(const UnsavedWork& work);

/// Work whose window has gone. No other window is offered it while `backup` lives.
struct AbandonedWork {
  UnsavedWork work;
  QDateTime changed;
  std::shared_ptr<HeldFile> backup;
};

/// The latest first. A file that cannot be read, such as one from a newer release, is left alone.
void find_abandoned_work(Storage& storage, const Reply<std::vector<AbandonedWork>>& reply);

}  // namespace fb
