#pragma once

#include "app/platform/prompts.h"

namespace fb {

/// The system's file dialogs.
class DialogPrompts : public Prompts {
 public:
  void choose_file_to_open(QWidget& parent, const FileRequest& request, Reply<QString> reply) override;
  void choose_where_to_save(QWidget& parent, const FileRequest& request, Reply<QString> reply) override;
};

}  // namespace fb
