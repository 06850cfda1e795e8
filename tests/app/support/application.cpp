#include <gtest/gtest.h>

#include <QApplication>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <optional>

#include "app/style/theme.h"

namespace {

// Each test starts with an empty shelf and no work to recover.
class OwnDataFolder : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& /*test*/) override {
    qputenv("XDG_DATA_HOME", QFile::encodeName(folder_.emplace(QDir::temp().filePath("freebody-XXXXXX")).path()));
    // Windows and macOS ignore that, so the name keeps the tests apart there.
    QCoreApplication::setApplicationName(QDir(folder_->path()).dirName());
  }

  void OnTestEnd(const testing::TestInfo& /*test*/) override {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
    if (data.contains(QStringLiteral("Freebody tests"))) QDir(data).removeRecursively();
  }

  std::optional<QTemporaryDir> folder_;
};

}  // namespace

// The tests run off screen unless FREEBODY_TEST_PLATFORM names another Qt platform, and keep their own settings.
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("FREEBODY_TEST_PLATFORM", "offscreen").toUtf8());
#ifdef Q_OS_WIN
  // There the offscreen platform knows only the fonts in this folder, and by default has none.
  qputenv("QT_QPA_FONTDIR", qgetenv("WINDIR") + "/Fonts");
#endif
  const QApplication application(argc, argv);
  const QTemporaryDir settings;
  QCoreApplication::setOrganizationName("Freebody tests");
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
  testing::UnitTest::GetInstance()->listeners().Append(new OwnDataFolder);
  fb::apply_theme(fb::ThemeChoice::Light);
  return RUN_ALL_TESTS();
}
