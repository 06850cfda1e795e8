#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QString>
#include <memory>
#include <vector>

#include "model/world.h"

namespace fb {

struct UnsavedWork {
  World world;
  QString title;
  QString path;         ///< of the world's own file; empty if it has none
  QDateTime file_time;  ///< when that file had last been written, as it was opened or saved
};

/// Where one window keeps its unsaved work. A lock tells the other windows that its owner is alive.
/// One thread at a time may use it.
class RecoveryFile {
 public:
  /// A new one, with nothing on disk yet.
  RecoveryFile();
  explicit RecoveryFile(const QString& path);

  /// Whether it is now ours. It is not while another window has it.
  bool claim();
  /// These throw InputError. A write replaces the file at one stroke or not at all.
  [[nodiscard]] UnsavedWork read() const;
  void write(const UnsavedWork& work);
  void erase();

 private:
  QString path_;
  QLockFile lock_;
};

/// Work whose window has gone. No other window is offered it while `file` lives.
struct AbandonedWork {
  UnsavedWork work;
  QDateTime changed;
  std::shared_ptr<RecoveryFile> file;
};

/// The latest first. A file that cannot be read, such as one from a newer release, is left alone.
std::vector<AbandonedWork> find_abandoned_work();

}  // namespace fb
