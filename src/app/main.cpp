#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QIcon>
#include <QScreen>
#include <QTimer>
#include <QTranslator>
#include <iostream>
#include <optional>

#include "app/platform/desktop.h"
#include "app/platform/preferences.h"
#include "app/window/first_geometry.h"
#include "app/window/main_window.h"
#include "io/link.h"
#include "io/step/step_import.h"
#include "io/world_file.h"

namespace {

constexpr int bad_input = 2;

struct Launch {
  std::optional<int> exit_status;  ///< if there is no window to open
  std::optional<fb::World> world;
  fb::WorldFile file;  ///< without a world, the window reads it
  QString link;        ///< likewise
};

// QApplication takes these for itself, but only once it has a display.
void accept_flags_of_qt(QCommandLineParser& parser) {
  const auto accept = [&parser](const QString& name, const QString& value_name) {
    QCommandLineOption option(name, {}, value_name);
    option.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOption(option);
  };
  for (const char* name :
       {"platform", "platformpluginpath", "platformtheme", "plugin", "qwindowgeometry", "qwindowicon", "qwindowtitle",
        "session", "style", "stylesheet", "display", "geometry", "icon", "name", "title", "visual"})
    accept(name, QStringLiteral("VALUE"));
  for (const char* name : {"reverse", "widgetcount", "nograb", "dograb"}) accept(name, {});
  parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
}

// This needs no display, so a mistake is reported as such even where there is none.
Launch read_command_line(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  QCommandLineParser parser;
  parser.setApplicationDescription(QCoreApplication::translate("main", "Simulates and solves 2D mechanics."));
  const QCommandLineOption help({"h", "help"}, QCoreApplication::translate("main", "Show this help."));
  parser.addOption(help);
  const QCommandLineOption version = parser.addVersionOption();
  const QCommandLineOption errors_in_window(
      "errors-in-window", QCoreApplication::translate("main", "If WORLD cannot be opened, say why in the window."));
  parser.addOption(errors_in_window);
  accept_flags_of_qt(parser);
  parser.addPositionalArgument(
      "WORLD", QCoreApplication::translate("main", "A .freebody or .step file, or a link, to open."), "[WORLD]");
  try {
    if (!parser.parse(QCoreApplication::arguments()))
      throw fb::InputError(parser.errorText().toStdString() + " Try --help.");
    if (parser.isSet(help) || parser.isSet(version)) {
      std::cout << (parser.isSet(help) ? parser.helpText().toStdString() : "Freebody " FREEBODY_VERSION "\n");
      return {.exit_status = 0};
    }
    const QStringList paths = parser.positionalArguments();
    if (paths.size() > 1) throw fb::InputError("only one world can be opened at a time");
    if (paths.isEmpty()) return {};
    const QFileInfo file(paths.front());
    if (const std::string text = paths.front().toStdString(); !file.exists() && fb::is_meant_as_link(text))
      return parser.isSet(errors_in_window) ? Launch{.link = paths.front()} : Launch{.world = fb::linked_world(text)};
    if (parser.isSet(errors_in_window)) return {.file = {file.absoluteFilePath()}};
    if (fb::is_step_file(file.filesystemFilePath())) {
      fb::import_step(file.filesystemFilePath());
      return {.file = {file.absoluteFilePath()}};
    }
    return {.world = fb::load_world(file.filesystemFilePath()), .file = {file.absoluteFilePath(), file.lastModified()}};
  } catch (const fb::InputError& error) {
    std::cerr << "freebody: " << error.what() << '\n';
    return {.exit_status = bad_input};
  }
}

}  // namespace

int main(int argc, char** argv) {
  QCoreApplication::setOrganizationName(QStringLiteral("Freebody"));
  QCoreApplication::setApplicationName(QStringLiteral("freebody"));
  const Launch launch = read_command_line(argc, argv);
  if (launch.exit_status) return *launch.exit_status;

  const QApplication application(argc, argv);
  QApplication::setDesktopFileName(QStringLiteral("org.freebody.Freebody"));
  QApplication::setWindowIcon(QIcon(QStringLiteral(":/resources/freebody.svg")));
  QTranslator translator;
  if (translator.load(QLocale(), "freebody", "_", ":/resources/translations"))
    QApplication::installTranslator(&translator);
  fb::apply_theme(fb::preferred_theme());
  fb::Desktop desktop;
  fb::MainWindow window(desktop.platform());
  window.setGeometry(fb::first_geometry(window.screen()->availableGeometry()));
  if (launch.world) window.files().open_loaded(*launch.world, launch.file);
  window.show();
  if (!launch.world && !launch.file.path.isEmpty()) window.files().open_file(launch.file.path);
  if (!launch.link.isEmpty()) window.files().open_link(launch.link);
  QTimer::singleShot(0, &window, &fb::MainWindow::offer_recovery);
  return QApplication::exec();
}
