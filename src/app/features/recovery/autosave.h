#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "app/platform/storage.h"

namespace fb {

class Document;

/// Keeps a copy of a document for as long as it has unsaved changes. The storage is never waited for while editing.
class Autosave : public QObject {
  Q_OBJECT

 public:
  Autosave(Document& document, Storage& storage);
  ~Autosave() override;

  /// Keeps the copy in this file from now on, as the work that it holds has just been opened.
  void adopt(std::shared_ptr<HeldFile> file);
  /// Writes the latest changes without waiting for the pause to end.
  void catch_up();
  /// Removes the copy, as the user has chosen to leave without saving.
  void discard();

 signals:
  /// Once for each run of failures.
  void failed(const QString& reason);

 private:
  void follow();
  void write();
  void finish_writing(const std::optional<InputError>& failure);

  Document& document_;
  std::shared_ptr<HeldFile> file_;
  bool behind_ = false;  ///< whether there are changes that no write has been started for
  bool writing_ = false;
  bool failing_ = false;
  QTimer pause_;  ///< runs after each write, so that a drag makes few
};

}  // namespace fb
