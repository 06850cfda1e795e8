#include "app/platform/export_path.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QFileInfo>

namespace fb {

// The dialog adds the suffix itself, so that its question about overwriting is about the right file.
QString choose_export_path(QWidget* parent, const QString& suggested_name) {
  const QString suffix = QFileInfo(suggested_name).suffix();
  QFileDialog dialog(parent, QCoreApplication::translate("Export", "Save as %1").arg(suffix.toUpper()), suggested_name,
                     QCoreApplication::translate("Export", "%1 files (*.%2)").arg(suffix.toUpper(), suffix));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

}  // namespace fb
