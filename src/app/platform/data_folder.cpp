#include "app/platform/data_folder.h"

#include <QStandardPaths>

namespace fb {

QDir data_folder(const QString& name) {
  QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + u'/' + name);
  folder.mkpath(folder.absolutePath());
  return folder;
}

}  // namespace fb
