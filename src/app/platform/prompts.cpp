#include "app/platform/prompts.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace fb {

FileRequest export_request(const QString& suggested_name) {
  const QString suffix = QFileInfo(suggested_name).suffix();
  return {.title = QCoreApplication::translate("Export", "Save as %1").arg(suffix.toUpper()),
          .filter = QCoreApplication::translate("Export", "%1 files (*.%2)").arg(suffix.toUpper(), suffix),
          .suggested_path = suggested_name,
          .suffix = suffix};
}

}  // namespace fb
