#include "io/files.h"

#include <QFile>
#include <QSaveFile>

#include "formula/input_error.h"

namespace fb {
namespace {

QString qt_path(const std::filesystem::path& path) { return QString::fromStdString(path_text(path)); }

InputError file_error(const std::filesystem::path& path, const std::string& cause) {
  return InputError(cause).within(path_text(path));
}

}  // namespace

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string read_file(const std::filesystem::path& path) {
  QFile file(qt_path(path));
  std::string bytes;
  if (file.open(QIODevice::ReadOnly)) {
    constexpr qint64 chunk_size = 1 << 16;
    for (QByteArray chunk = file.read(chunk_size); !chunk.isEmpty(); chunk = file.read(chunk_size)) {
      bytes.append(chunk.begin(), chunk.end());
      if (bytes.size() > max_file_bytes) {
        throw file_error(path, "The file is larger than " + std::to_string(max_file_bytes / 1'000'000) + " MB.");
      }
    }
  }
  if (file.error() != QFile::NoError) {
    throw file_error(path, "The file cannot be read: " + file.errorString().toStdString() + ".");
  }
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) throw file_error(path, "This is a device or a pipe, not a file.");
  QSaveFile file(qt_path(path));
  const auto size = static_cast<qint64>(bytes.size());
  // Flushed first, as commit() in Qt 6.4 misses an error in the last buffer.
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), size) != size || !file.flush() || !file.commit()) {
    const std::string comfort = std::filesystem::is_regular_file(path, ignored) ? " The old file is unchanged." : "";
    throw file_error(path, "The file cannot be written: " + file.errorString().toStdString() + "." + comfort);
  }
}

}  // namespace fb
