#pragma once

#include <QDateTime>
#include <QString>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/platform/reply.h"

namespace fb {

struct FileInfo {
  QString path;  ///< absolute
  QDateTime modified;
  qint64 size = 0;
};

struct FileContents {
  FileInfo info;
  std::string bytes;
};

/// Where the app keeps worlds of its own accord.
enum class DataFolder { Library, Shelf, Unsaved };

/// A file among the unsaved work, which no other window can hold while this lives. It is changed in the background, in
/// the order of asking, and what has been asked is still done if this is destroyed.
class HeldFile {
 public:
  virtual ~HeldFile() = default;

  /// `make_bytes` may be called on another thread, and may throw InputError.
  virtual void store(std::function<std::string()> make_bytes, Reply<std::optional<InputError>> reply) = 0;
  virtual void remove() = 0;
  /// Does what has been asked before it returns, where the system allows waiting.
  virtual void flush() = 0;
};

struct AbandonedFile {
  FileContents contents;
  std::shared_ptr<HeldFile> file;
};

/// The platform's way to store and fetch bytes. Requests are carried out in order, and one that fails changes nothing.
class Storage {
 public:
  virtual ~Storage() = default;

  [[nodiscard]] virtual QString path_in(DataFolder folder, const QString& file_name) const = 0;
  /// Its world files, the latest first.
  virtual void list(DataFolder folder, Reply<std::vector<FileInfo>> reply) = 0;
  /// Nothing if there is no such file.
  virtual void look_up(const QString& path, Reply<std::optional<FileInfo>> reply) = 0;

  virtual void fetch(const QString& path, Reply<Fallible<FileContents>> reply) = 0;
  /// Replaces the file at one stroke.
  virtual void store(const QString& path, std::string bytes, Reply<Fallible<FileInfo>> reply) = 0;
  virtual void remove(const QString& path) = 0;
  /// Moves a file to `new_path`, where there must be none, or else to the trash. Replies with where it is now.
  virtual void move(const QString& path, const std::optional<QString>& new_path, Reply<Fallible<QString>> reply) = 0;
  /// Gives the bytes to the program that opens files of that name. Replies whether there is one.
  virtual void hand_over(const QString& file_name, std::string bytes, Reply<Fallible<bool>> reply) = 0;

  /// Nothing is stored in it yet.
  [[nodiscard]] virtual std::shared_ptr<HeldFile> hold_new() = 0;
  /// The unsaved work that no living window holds, the latest first.
  virtual void hold_abandoned(Reply<std::vector<AbandonedFile>> reply) = 0;
};

}  // namespace fb
