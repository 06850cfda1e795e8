#pragma once

#include <QObject>
#include <QThreadPool>
#include <QTimer>
#include <memory>
#include <optional>

#include "app/features/recovery/recovery_file.h"
#include "formula/input_error.h"

namespace fb {

class Document;

/// Keeps a copy of a document on disk for as long as it has unsaved changes. The disk is never waited for while
/// editing.
class Autosave : public QObject {
  Q_OBJECT

 public:
  explicit Autosave(Document& document);
  ~Autosave() override;

  /// Opens the work as unsaved, and takes over its file. An error alters nothing.
  std::optional<InputError> recover(const AbandonedWork& abandoned);
  /// Removes the copy, as the user has chosen to leave without saving.
  void discard();

 signals:
  /// Once for each run of failures.
  void failed(const QString& reason);

 private:
  void follow();
  void write();
  void finish_writing(const QString& failure);

  Document& document_;
  std::shared_ptr<RecoveryFile> file_ = std::make_shared<RecoveryFile>();
  bool behind_ = false;  ///< whether there are changes that no write has been started for
  bool writing_ = false;
  bool failing_ = false;
  QTimer pause_;        ///< runs after each write, so that a drag makes few
  QThreadPool writer_;  ///< of one thread, which keeps writing and erasing in order
};

}  // namespace fb
