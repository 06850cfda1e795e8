#pragma once

#include <functional>

#include "app/platform/prompts.h"

namespace fb {

/// A user who answers at once, as told beforehand.
class ScriptedPrompts : public Prompts {
 public:
  /// Backs out of a question that does not offer it.
  QString answer = QStringLiteral("Discard");
  /// The file to open or save, given the suggested one. An empty path backs out.
  std::function<QString(const QString& suggested_path)> file;

  void choose(const QString& path) {
    file = [path](const QString&) { return path; };
  }

  void ask(QWidget& /*parent*/, Query query) override {
    for (const Query::Answer& offered : query.answers) {
      if (offered.text == answer) offered.chosen();
    }
  }
  void choose_file_to_open(QWidget& parent, const FileRequest& request, Reply<QString> reply) override {
    choose_where_to_save(parent, request, reply);
  }
  void choose_where_to_save(QWidget& /*parent*/, const FileRequest& request, Reply<QString> reply) override {
    if (const QString path = file(request.suggested_path); !path.isEmpty()) reply(path);
  }
};

}  // namespace fb
