#pragma once

#include "app/browser/browser_storage.h"
#include "app/platform/prompts.h"

namespace fb {

/// The browser's file picker. Where a file is saved is left to the browser's downloads.
class BrowserPrompts : public Prompts {
 public:
  explicit BrowserPrompts(BrowserStorage& storage) : storage_(storage) {}

  void read_clipboard(const Reply<QString>& reply) override;
  void choose_file_to_open(QWidget& parent, const FileRequest& request, Reply<QString> reply) override;
  void choose_where_to_save(QWidget& parent, const FileRequest& request, Reply<QString> reply) override;

 private:
  BrowserStorage& storage_;
};

}  // namespace fb
