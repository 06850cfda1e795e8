#include "process/cases/running_app.h"

#include <sys/resource.h>

#include <QDeadlineTimer>
#include <QThread>
#include <csignal>

namespace fb {
namespace {

constexpr int patience_in_ms = 120'000;

void limit_files_of(pid_t process, int bytes) {
  const rlimit limit{static_cast<rlim_t>(bytes), static_cast<rlim_t>(bytes)};
  prlimit(process, RLIMIT_FSIZE, &limit, nullptr);
}

}  // namespace

void start_program(QProcess& process, const QString& program, const QStringList& arguments, const Surroundings& where) {
  const QString home = QString::fromStdString(where.home.string());
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"}) environment.insert(name, home);
  for (const char* name : {"QT_PLUGIN_PATH", "LOCPATH"}) environment.insert(name, FREEBODY_PLUGINS_AND_LOCALES);
  environment.insert("LC_ALL", where.locale);
  environment.insert("QT_QPA_PLATFORM", "offscreen");
  environment.insert("QT_QPA_GENERIC_PLUGINS", "hand");
  process.setProcessEnvironment(environment);
  process.setWorkingDirectory(home);
  process.setChildProcessModifier([where] {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    std::signal(SIGXFSZ, where.at_file_limit == AtFileLimit::Dies ? SIG_DFL : SIG_IGN);
    if (where.largest_file) limit_files_of(0, *where.largest_file);
  });
  process.start(program, arguments);
}

bool comes_true(const std::function<bool()>& condition) {
  for (const QDeadlineTimer deadline(patience_in_ms); !deadline.hasExpired(); QThread::msleep(20)) {
    if (condition()) return true;
  }
  return false;
}

RunningApp::RunningApp(const Surroundings& where, const QStringList& arguments) {
  process_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  start_program(process_, FREEBODY_APP, arguments, where);
  sight();
}

void RunningApp::send(const std::string& command) {
  process_.write((command + "\n").c_str());
  sight();
}

std::string RunningApp::sight() {
  process_.write("look\n");
  while (!process_.canReadLine()) {
    if (!process_.waitForReadyRead(patience_in_ms)) return "";
  }
  return process_.readLine().toStdString();
}

bool RunningApp::comes_to_see(const std::string& text) {
  return comes_true([&] { return sees(text) || process_.state() == QProcess::NotRunning; }) &&
         process_.state() == QProcess::Running;
}

void RunningApp::limit_file_size(int bytes) { limit_files_of(static_cast<pid_t>(process_.processId()), bytes); }

void RunningApp::kill() {
  process_.kill();
  end();
}

QProcess::ExitStatus RunningApp::end() {
  process_.waitForFinished(patience_in_ms);
  return process_.state() == QProcess::NotRunning ? process_.exitStatus() : QProcess::CrashExit;
}

}  // namespace fb
