#include "app/browser/kept_preferences.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSettings>

#include "app/browser/host.h"

namespace fb {
namespace {

constexpr const char* preferences_path = "/preferences.ini";

}  // namespace

KeptPreferences::KeptPreferences() {
  QSettings::setDefaultFormat(QSettings::IniFormat);
  const val kept = host()["files"].call<val>("read", val(preferences_path));
  if (kept.isNull()) return;
  kept_ = QByteArray::fromStdString(kept["text"].as<std::string>());
  QFile file(QSettings().fileName());
  if (QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly)) file.write(kept_);
}

void KeptPreferences::keep() {
  QFile file(QSettings().fileName());
  const QByteArray now = file.open(QIODevice::ReadOnly) ? file.readAll() : kept_;
  if (now != kept_ && host()["files"].call<val>("write", val(preferences_path), now.toStdString(), 0).isNull())
    kept_ = now;
}

}  // namespace fb
