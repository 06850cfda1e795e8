#pragma once

#include <map>

#include "app/browser/host.h"
#include "app/platform/storage.h"

namespace fb {

/// The app's own folders are in the browser's local storage. A file of the user's is stored by downloading it, and a
/// copy of each recent world is kept for the gallery.
class BrowserStorage : public Storage {
 public:
  /// The path of a file of the user's.
  static QString users_file(const QString& name);
  /// Takes an `Upload` from the page, and returns the path at which it can be fetched.
  QString receive(const val& upload);

  [[nodiscard]] QString path_in(DataFolder folder, const QString& file_name) const override;
  void list(DataFolder folder, Reply<std::vector<FileInfo>> reply) override;
  void look_up(const QString& path, Reply<std::optional<FileInfo>> reply) override;
  void fetch(const QString& path, Reply<Fallible<FileContents>> reply) override;
  void store(const QString& path, std::string bytes, Reply<Fallible<FileInfo>> reply) override;
  void remove(const QString& path) override;
  void move(const QString& path, const std::optional<QString>& new_path, Reply<Fallible<QString>> reply) override;
  void hand_over(const QString& file_name, std::string bytes, Reply<Fallible<bool>> reply) override;
  [[nodiscard]] std::shared_ptr<HeldFile> hold_new() override;
  void hold_abandoned(Reply<std::vector<AbandonedFile>> reply) override;

 private:
  [[nodiscard]] Fallible<FileContents> contents_of(const QString& path) const;

  /// The user's files that this page has opened or saved.
  std::map<QString, Fallible<FileContents>> in_hand_;
};

}  // namespace fb
