#include "app/window/dialogs.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace fb {
namespace {

class SystemDialogs {
  Q_DECLARE_TR_FUNCTIONS(Dialogs)

 public:
  static QString open(QWidget* parent) {
    return QFileDialog::getOpenFileName(parent, tr("Open a world"), {}, tr("Worlds (*.freebody);;All files (*)"));
  }

  // The dialog adds the suffix itself, so that its question about overwriting is about the right file.
  static QString save(QWidget* parent, const QString& suggested_path) {
    QFileDialog dialog(parent, tr("Save the world"), suggested_path, tr("Worlds (*.freebody)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("freebody"));
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
  }

  static UnsavedChoice ask(QWidget* parent, const QString& title) {
    QMessageBox box(QMessageBox::NoIcon, tr("Unsaved changes"), tr("Save your changes to “%1”?").arg(title),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    box.button(QMessageBox::Discard)->setText(tr("Discard"));
    const int answer = box.exec();
    if (answer == QMessageBox::Save) return UnsavedChoice::Save;
    return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
  }
};

}  // namespace

Dialogs system_dialogs(QWidget* parent) {
  return {std::bind_front(&SystemDialogs::open, parent), std::bind_front(&SystemDialogs::save, parent),
          std::bind_front(&SystemDialogs::ask, parent)};
}

}  // namespace fb
