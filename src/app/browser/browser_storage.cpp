#include "app/browser/browser_storage.h"

#include <QFileInfo>
#include <QUuid>
#include <algorithm>
#include <utility>

#include "app/platform/gather.h"
#include "app/platform/preferences.h"

namespace fb {
namespace {

constexpr QLatin1String trash_folder("/trash/");

// It has only a name, which is all that a browser tells.
bool is_users(const QString& path) { return !path.startsWith(u'/'); }

val kept_files() { return host()["files"]; }

InputError storage_error(const QString& path, const std::string& cause) {
  return InputError(cause).within(QFileInfo(path).fileName().toStdString());
}

std::optional<FileContents> read_kept(const QString& path) {
  const val file = kept_files().call<val>("read", js_text(path));
  if (file.isNull()) return std::nullopt;
  std::string bytes = file["text"].as<std::string>();
  const QDateTime modified = QDateTime::fromMSecsSinceEpoch(static_cast<qint64>(file["modified"].as<double>()));
  return FileContents{{path, modified, static_cast<qint64>(bytes.size())}, std::move(bytes)};
}

FileContents as_of_now(const QString& path, std::string bytes) {
  return {{path, QDateTime::currentDateTime(), static_cast<qint64>(bytes.size())}, std::move(bytes)};
}

Fallible<FileInfo> keep(const FileContents& file) {
  const auto modified = static_cast<double>(file.info.modified.toMSecsSinceEpoch());
  const val refusal = kept_files().call<val>("write", js_text(file.info.path), file.bytes, modified);
  if (refusal.isNull()) return file.info;
  return storage_error(file.info.path, refusal.as<std::string>());
}

void forget(const QString& path) { kept_files().call<void>("remove", js_text(path)); }

std::vector<FileInfo> kept_in(const QString& folder) {
  std::vector<FileInfo> files;
  for (const val& path : emscripten::vecFromJSArray<val>(kept_files().call<val>("list", js_text(folder)))) {
    if (const std::optional<FileContents> file = read_kept(qt_text(path))) files.push_back(file->info);
  }
  std::ranges::sort(files, std::greater(), &FileInfo::modified);
  return files;
}

// The download is the file itself, so it is no failure if there is no room for this copy.
void keep_among_recent(const FileContents& world) {
  for (const FileInfo& older : kept_in({})) {
    if (is_users(older.path) && (older.path == world.info.path || !recent_worlds().contains(older.path)))
      forget(older.path);
  }
  keep(world);
}

/// A lock of the browser's tells other tabs that its holder is alive.
class TabsFile : public HeldFile {
 public:
  explicit TabsFile(QString path) : path_(std::move(path)) {}
  ~TabsFile() override { kept_files().call<void>("release", js_text(path_)); }

  void store(std::function<std::string()> make_bytes, Reply<std::optional<InputError>> reply) override {
    const Fallible<FileInfo> kept = outcome_of([&] { return keep(as_of_now(path_, make_bytes())).value(); });
    const std::optional<InputError> error = kept.error() != nullptr ? std::optional(*kept.error()) : std::nullopt;
    // Later, since the edit that is being stored would hide a message.
    QMetaObject::invokeMethod(
        &receiver_, [reply, error] { reply(error); }, Qt::QueuedConnection);
  }

  void remove() override { forget(path_); }
  void flush() override {}

 private:
  QString path_;
  QObject receiver_;
};

void claim_if_abandoned(const FileInfo& info, const Reply<std::optional<AbandonedFile>>& reply) {
  const auto take = [path = info.path, reply](const val& is_claimed) {
    if (!is_claimed.as<bool>()) return reply(std::nullopt);
    const auto file = std::make_shared<TabsFile>(path);
    const std::optional<FileContents> contents = read_kept(path);
    reply(contents ? std::optional(AbandonedFile{*contents, file}) : std::nullopt);
  };
  kept_files().call<void>("claim", js_text(info.path), callback(take));
}

}  // namespace

QString BrowserStorage::users_file(const QString& name) { return QFileInfo(name).fileName(); }

QString BrowserStorage::receive(const val& upload) {
  QString path = users_file(qt_text(upload["name"]));
  if (upload["refusal"].isString()) {
    in_hand_.insert_or_assign(path, storage_error(path, upload["refusal"].as<std::string>()));
  } else {
    in_hand_.insert_or_assign(path, as_of_now(path, upload["bytes"].as<std::string>()));
  }
  return path;
}

QString BrowserStorage::path_in(DataFolder folder, const QString& file_name) const {
  switch (folder) {
    case DataFolder::Library: return QStringLiteral("/library/") + file_name;
    case DataFolder::Shelf: return QStringLiteral("/shelf/") + file_name;
    case DataFolder::Unsaved: break;
  }
  return QStringLiteral("/unsaved/") + file_name;
}

void BrowserStorage::list(DataFolder folder, Reply<std::vector<FileInfo>> reply) {
  reply(kept_in(path_in(folder, {})));
}

Fallible<FileContents> BrowserStorage::contents_of(const QString& path) const {
  if (const auto found = in_hand_.find(path); found != in_hand_.end()) return found->second;
  if (std::optional<FileContents> kept = read_kept(path)) return *std::move(kept);
  return storage_error(path, "This browser no longer has the file.");
}

void BrowserStorage::look_up(const QString& path, Reply<std::optional<FileInfo>> reply) {
  const Fallible<FileContents> file = contents_of(path);
  reply(file.error() == nullptr ? std::optional(file.value().info) : std::nullopt);
}

void BrowserStorage::fetch(const QString& path, Reply<Fallible<FileContents>> reply) { reply(contents_of(path)); }

void BrowserStorage::store(const QString& path, std::string bytes, Reply<Fallible<FileInfo>> reply) {
  const FileContents file = as_of_now(path, std::move(bytes));
  if (!is_users(path)) return reply(keep(file));
  host().call<void>("download", QFileInfo(path).fileName().toStdString(), js_bytes(file.bytes));
  if (path.endsWith(u".freebody")) {
    in_hand_.insert_or_assign(path, file);
    keep_among_recent(file);
  }
  reply(file.info);
}

void BrowserStorage::remove(const QString& path) { forget(path); }

// The trash holds only the latest file, which is all that Undo needs.
void BrowserStorage::move(const QString& path, const std::optional<QString>& new_path, Reply<Fallible<QString>> reply) {
  reply(outcome_of([&] {
    const FileContents original = contents_of(path).value();
    if (new_path && read_kept(*new_path)) throw storage_error(*new_path, "There is already a file of that name.");
    if (!new_path) std::ranges::for_each(kept_in(trash_folder), forget, &FileInfo::path);
    FileContents moved = original;
    moved.info.path = new_path.value_or(trash_folder + QFileInfo(path).fileName());
    // It goes first, so that a full storage can still be cleared.
    forget(path);
    const Fallible<FileInfo> kept = keep(moved);
    if (kept.error() != nullptr) keep(original);
    return kept.value().path;
  }));
}

void BrowserStorage::hand_over(const QString& /*file_name*/, std::string /*bytes*/, Reply<Fallible<bool>> reply) {
  reply(false);
}

std::shared_ptr<HeldFile> BrowserStorage::hold_new() {
  const QString path = path_in(DataFolder::Unsaved, QUuid::createUuid().toString(QUuid::Id128) + ".freebody");
  kept_files().call<void>("claim", js_text(path), callback([](const val& /*is_claimed*/) {}));
  return std::make_shared<TabsFile>(path);
}

void BrowserStorage::hold_abandoned(Reply<std::vector<AbandonedFile>> reply) {
  gather<AbandonedFile>(kept_in(path_in(DataFolder::Unsaved, {})), claim_if_abandoned, reply);
}

}  // namespace fb
