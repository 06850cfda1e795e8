#pragma once

#include "app/platform/storage.h"

namespace fb {

/// Files on the disk, with the app's own among the user's data. Only held files reply later than at once.
class DiskStorage : public Storage {
 public:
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
};

}  // namespace fb
