#include <gtest/gtest.h>

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include "app/style/theme.h"

// The tests run off screen unless FREEBODY_TEST_PLATFORM names another Qt platform, and keep their own settings.
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("FREEBODY_TEST_PLATFORM", "offscreen").toUtf8());
  const QApplication application(argc, argv);
  const QTemporaryDir settings;
  QCoreApplication::setOrganizationName("Freebody tests");
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
  fb::apply_theme(fb::ThemeChoice::Light);
  return RUN_ALL_TESTS();
}
