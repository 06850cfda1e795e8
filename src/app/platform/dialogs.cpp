#include "app/platform/dialogs.h"

#include <QCoreApplication>
#include <QFileDialog>

#include "app/style/question.h"
#include "app/style/theme.h"

namespace fb {
namespace {

class SystemDialogs {
  Q_DECLARE_TR_FUNCTIONS(Dialogs)

 public:
  static QString open(QWidget* parent) {
    return QFileDialog::getOpenFileName(parent, tr("Open a world"), {},
                                        tr("Worlds and Step files (*.freebody *.step);;All files (*)"));
  }

  // The dialog adds the suffix itself, so that its question about overwriting is about the right file.
  static QString save(QWidget* parent, const QString& suggested_path) {
    QFileDialog dialog(parent, tr("Save the world"), suggested_path, tr("Worlds (*.freebody)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("freebody"));
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
  }

  static UnsavedChoice ask(QWidget* parent, const QString& title) {
    Question question(*parent, tr("Save your changes to “%1”?").arg(shortened(title)),
                      tr("They will be lost if you don’t."));
    return choose<UnsavedChoice>(question, {{tr("Discard"), Button::Look::Danger, UnsavedChoice::Discard},
                                            {tr("Cancel"), Button::Look::Filled, UnsavedChoice::Cancel},
                                            {tr("Save"), Button::Look::Primary, UnsavedChoice::Save}});
  }

  static ConflictChoice ask_about_conflict(QWidget* parent, const QString& file_name) {
    Question question(*parent, tr("“%1” has changed since you opened it").arg(shortened(file_name)),
                      tr("Another window or program has saved it. Replacing it would lose those changes."));
    return choose<ConflictChoice>(question, {{tr("Replace"), Button::Look::Danger, ConflictChoice::Replace},
                                             {tr("Cancel"), Button::Look::Filled, ConflictChoice::Cancel},
                                             {tr("Save as…"), Button::Look::Primary, ConflictChoice::SaveAs}});
  }

 private:
  static QString shortened(const QString& name) {
    return QFontMetrics(ui_font(17, QFont::DemiBold)).elidedText(name, Qt::ElideRight, 400);
  }

  template <class Choice>
  static Choice choose(Question& question, std::initializer_list<std::tuple<QString, Button::Look, Choice>> answers) {
    for (const auto& [text, look, choice] : answers) question.add_answer(text, look, static_cast<int>(choice));
    return static_cast<Choice>(question.ask().value_or(static_cast<int>(Choice::Cancel)));
  }
};

}  // namespace

Dialogs system_dialogs(QWidget* parent) {
  return {std::bind_front(&SystemDialogs::open, parent), std::bind_front(&SystemDialogs::save, parent),
          std::bind_front(&SystemDialogs::ask, parent), std::bind_front(&SystemDialogs::ask_about_conflict, parent)};
}

}  // namespace fb
