#include "app/platform/dialog_prompts.h"

#include <QFileDialog>
#include <utility>

#include "app/style/question.h"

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

void DialogPrompts::ask(QWidget& parent, Query query) {
  auto* question = new Question(*parent.window(), query.title, query.detail);
  int value = 0;
  for (const Query::Answer& answer : query.answers) question->add_answer(answer.text, answer.look, value++);
  question->ask([answers = std::move(query.answers)](std::optional<int> chosen) {
    if (chosen) answers.at(*chosen).chosen();
  });
}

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
