#include "app/window/preferences.h"

#include <QSettings>

namespace fb {
namespace {

constexpr const char* dark_theme_setting = "dark_theme";

}  // namespace

ThemeChoice preferred_theme() {
  const QVariant dark = QSettings().value(dark_theme_setting);
  if (!dark.isValid()) return ThemeChoice::System;
  return dark.toBool() ? ThemeChoice::Dark : ThemeChoice::Light;
}

void prefer_theme(ThemeChoice choice) {
  if (choice == ThemeChoice::System) {
    QSettings().remove(dark_theme_setting);
  } else {
    QSettings().setValue(dark_theme_setting, choice == ThemeChoice::Dark);
  }
  apply_theme(choice);
}

}  // namespace fb
