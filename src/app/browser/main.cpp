#include <QApplication>
#include <QDir>
#include <QFontDatabase>

#include "app/browser/browser_prompts.h"
#include "app/browser/kept_preferences.h"
#include "app/browser/page_events.h"
#include "app/browser/sliced_jobs.h"
#include "app/platform/preferences.h"
#include "app/window/main_window.h"

namespace {

struct Browser {
  fb::SlicedJobs jobs;
  fb::BrowserStorage storage;
  fb::BrowserPrompts prompts{storage};
  fb::MainWindow window{{jobs, storage, prompts}};
};

}  // namespace

// The browser's own event loop drives the app once this returns, so what it makes lasts as long as the page.
int main(int argc, char** argv) {
  static int argument_count = argc;
  QCoreApplication::setOrganizationName(QStringLiteral("Freebody"));
  QCoreApplication::setApplicationName(QStringLiteral("freebody"));
  new QApplication(argument_count, argv);
  QApplication::setQuitOnLastWindowClosed(false);
  for (const QFileInfo& font : QDir(QStringLiteral(":/app-fonts")).entryInfoList())
    QFontDatabase::addApplicationFont(font.filePath());
  auto* preferences = new fb::KeptPreferences;
  fb::apply_theme(fb::preferred_theme());

  auto* browser = new Browser;
  fb::MainWindow& window = browser->window;
  window.setWindowFlag(Qt::FramelessWindowHint);
  window.setMinimumSize(1, 1);
  window.setWindowState(Qt::WindowFullScreen);
  // Before the window is shown, so that a link does not wait for the gallery.
  fb::attach_to_page(window, browser->storage, *preferences);
  window.show();
  window.offer_recovery();
}
