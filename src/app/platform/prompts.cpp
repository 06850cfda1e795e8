#include "app/platform/prompts.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <utility>

#include "app/style/question.h"

namespace fb {

void Prompts::ask(QWidget& parent, Query query) {
  auto* question = new Question(*parent.window(), query.title, query.detail);
  int value = 0;
  for (const Query::Answer& answer : query.answers) question->add_answer(answer.text, answer.look, value++);
  question->ask([answers = std::move(query.answers)](std::optional<int> chosen) {
    if (chosen) answers.at(*chosen).chosen();
  });
}

void Prompts::read_clipboard(const Reply<QString>& reply) { reply(QGuiApplication::clipboard()->text()); }

FileRequest export_request(const QString& suggested_name) {
  const QString suffix = QFileInfo(suggested_name).suffix();
  return {.title = QCoreApplication::translate("Export", "Save as %1").arg(suffix.toUpper()),
          .filter = QCoreApplication::translate("Export", "%1 files (*.%2)").arg(suffix.toUpper(), suffix),
          .suggested_path = suggested_name,
          .suffix = suffix};
}

}  // namespace fb
