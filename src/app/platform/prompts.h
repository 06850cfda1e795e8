#pragma once

#include <QString>
#include <vector>

#include "app/platform/reply.h"
#include "app/style/button.h"

namespace fb {

struct FileRequest {
  QString title;
  QString filter;  ///< as QFileDialog takes it: "Worlds (*.freebody);;All files (*)"
  /// For saving. The suffix is added to a name that is given none.
  QString suggested_path;
  QString suffix;
};

struct Query {
  struct Answer {
    QString text;
    Button::Look look = Button::Look::Filled;
    Reply<> chosen{nullptr, {}};
  };

  QString title;
  QString detail;
  std::vector<Answer> answers;  ///< from left to right. Enter gives the last
};

/// The platform's way to ask the user, over the window of `parent`. A user who backs out gives no reply.
class Prompts {
 public:
  virtual ~Prompts() = default;

  /// On a card.
  virtual void ask(QWidget& parent, Query query);
  /// A browser asks the user first.
  virtual void read_clipboard(const Reply<QString>& reply);
  virtual void choose_file_to_open(QWidget& parent, const FileRequest& request, Reply<QString> reply) = 0;
  virtual void choose_where_to_save(QWidget& parent, const FileRequest& request, Reply<QString> reply) = 0;
};

/// For saving a file of the kind that `suggested_name` ends in.
FileRequest export_request(const QString& suggested_name);

}  // namespace fb
