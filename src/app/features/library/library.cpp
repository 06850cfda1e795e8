#include "app/features/library/library.h"

#include <QRegularExpression>

#include "app/platform/data_folder.h"
#include "formula/input_error.h"
#include "io/world_file.h"

namespace fb {
namespace {

InputError library_error(const QString& path, const QFile& file) {
  return InputError("The file cannot be moved: " + file.errorString().toStdString() + ".").within(path.toStdString());
}

}  // namespace

QDir library_folder() { return data_folder(QStringLiteral("library")); }

QStringList library_files() {
  QStringList paths;
  for (const QFileInfo& file : library_folder().entryInfoList({QStringLiteral("*.freebody")}, QDir::Files, QDir::Time))
    paths.append(file.absoluteFilePath());
  return paths;
}

QString file_name_for(const QString& title) {
  // A leading dot would hide the file. Sixty characters of any script fit in the 255 bytes of a name.
  static const QRegularExpression unfit(QStringLiteral(R"(^[\\/:*?"<>|. ]+|[\\/:*?"<>|])"));
  static const QRegularExpression start(QStringLiteral("^.{1,60}"));
  const QString name = start.match(title.simplified().remove(unfit)).captured();
  return (name.isEmpty() ? QStringLiteral("world") : name) + QStringLiteral(".freebody");
}

QString add_to_library(World world, const QString& title) {
  const QDir folder = library_folder();
  const QString stem = QFileInfo(file_name_for(title)).completeBaseName();
  const auto file_with = [&](const QString& number) { return QFileInfo(folder, stem + number + ".freebody"); };
  QString number;
  for (int count = 2; file_with(number).exists(); ++count) number = QStringLiteral(" %1").arg(count);
  world.settings.set(settings_key::title, (title + number).toStdString());
  save_world(world, file_with(number).filesystemFilePath());
  return title + number;
}

void retitle_in_library(const QString& path, const QString& title) {
  const std::filesystem::path file = QFileInfo(path).filesystemFilePath();
  World world = load_world(file);
  world.settings.set(settings_key::title, title.toStdString());
  save_world(world, file);
}

QString remove_from_library(const QString& path) {
  QFile file(path);
  if (!file.moveToTrash()) throw library_error(path, file);
  return file.fileName();
}

void restore_to_library(const QString& path_in_trash, const QString& path) {
  QFile file(path_in_trash);
  if (!file.rename(path)) throw library_error(path, file);
}

}  // namespace fb
