#pragma once

#include <QProcess>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace fb {

/// What becomes of a program that writes past the largest file allowed: as on a full disk, or killed in mid-write.
enum class AtFileLimit { GetsAnError, Dies };

/// How a program is started. `home` is its working folder, and holds its settings and data.
struct Surroundings {
  std::filesystem::path home;
  QString locale = "C.UTF-8";
  AtFileLimit at_file_limit = AtFileLimit::GetsAnError;
  std::optional<int> largest_file;  ///< in bytes
};

void start_program(QProcess& process, const QString& program, const QStringList& arguments, const Surroundings& where);

/// Asks again and again until `condition` holds. The limit only keeps a broken test from hanging.
[[nodiscard]] bool comes_true(const std::function<bool()>& condition);

/// The real app in a process of its own, worked by the commands of hand/hand.cpp.
class RunningApp {
 public:
  explicit RunningApp(const Surroundings& where, const QStringList& arguments = {});
  RunningApp(const RunningApp&) = delete;
  RunningApp& operator=(const RunningApp&) = delete;
  ~RunningApp() { kill(); }

  /// Returns once the app has taken it up.
  void send(const std::string& command);
  /// Every text in sight, each in square brackets. Empty if the app has gone.
  std::string sight();
  [[nodiscard]] bool sees(const std::string& text) { return sight().find(text) != std::string::npos; }
  [[nodiscard]] bool comes_to_see(const std::string& text);

  void limit_file_size(int bytes);
  void kill();
  /// Waits for the end.
  QProcess::ExitStatus end();

 private:
  QProcess process_;
};

}  // namespace fb
