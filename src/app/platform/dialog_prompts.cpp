#include "app/platform/dialog_prompts.h"

#include <QFileDialog>

namespace fb {
namespace {

QFileDialog* make_file_dialog(QWidget& parent, const FileRequest& request, const Reply<QString>& reply) {
  auto* dialog = new QFileDialog(parent.window(), request.title, request.suggested_path, request.filter);
  QObject::connect(dialog, &QDialog::finished, dialog, [dialog, reply](int result) {
    dialog->deleteLater();
    const QString path = dialog->selectedFiles().value(0);
    if (result == QDialog::Accepted && !path.isEmpty()) reply(path);
  });
  return dialog;
}

}  // namespace

void DialogPrompts::choose_file_to_open(QWidget& parent, const FileRequest& request, Reply<QString> reply) {
  QFileDialog* dialog = make_file_dialog(parent, request, reply);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

// The dialog adds the suffix itself, so that its question about overwriting is about the right file.
void DialogPrompts::choose_where_to_save(QWidget& parent, const FileRequest& request, Reply<QString> reply) {
  QFileDialog* dialog = make_file_dialog(parent, request, reply);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(request.suffix);
  dialog->open();
}

}  // namespace fb
