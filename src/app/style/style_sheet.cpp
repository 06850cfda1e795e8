#include "app/style/style_sheet.h"

#include <QFile>
#include <initializer_list>
#include <utility>

namespace fb {

QString style_sheet(const Theme& colors) {
  QFile file(QStringLiteral(":/resources/style.qss"));
  if (!file.open(QIODevice::ReadOnly)) return {};
  QString sheet = QString::fromUtf8(file.readAll());
  const std::initializer_list<std::pair<const char*, QColor>> names{
      {"@surface", colors.surface}, {"@sunken", colors.sunken},    {"@border", colors.border},
      {"@text", colors.text},       {"@muted", colors.muted},      {"@faint", colors.faint},
      {"@accent", colors.accent},   {"@soft", colors.accent_soft}, {"@on_accent", colors.on_accent},
      {"@danger", colors.danger},   {"@warning", colors.warning}};
  for (const auto& [name, color] : names) sheet.replace(QLatin1String(name), color.name());
  return sheet;
}

}  // namespace fb
