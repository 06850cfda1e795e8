#pragma once

#include <QWidget>
#include <functional>

#include "app/features/shelf/shelf_store.h"

class QLabel;

namespace fb {

class Document;
class Popover;

/// The worlds that have been put aside, top first, and the buttons that put, take and clear.
class ShelfPanel : public QWidget {
  Q_OBJECT

 public:
  /// Opens a world in place of the present one, and says whether it did.
  using Opener = std::function<bool(const World&)>;

  /// Opens it in a popover beside `anchor`.
  static void offer(QWidget& anchor, const Document& document, const Opener& open);

 private:
  ShelfPanel(const Document& document, Opener open);

  void list_worlds();
  void put();
  void take();

  const Document& document_;
  Opener open_;
  ShelfStore store_;
  Popover* popover_ = nullptr;
  QWidget* list_ = nullptr;
  QLabel* problem_;
};

}  // namespace fb
