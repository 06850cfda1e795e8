#pragma once

#include <QWidget>
#include <vector>

#include "app/features/shelf/shelf_store.h"

class QLabel;

namespace fb {

class Popover;
class WorldFiles;

/// The worlds that have been put aside, top first, and the buttons that put, take and clear.
class ShelfPanel : public QWidget {
  Q_OBJECT

 public:
  /// Opens it in a popover beside `anchor`.
  static void offer(QWidget& anchor, Storage& storage, WorldFiles& files);

 private:
  ShelfPanel(Storage& storage, WorldFiles& files);

  void list_worlds();
  void show_worlds(const std::vector<ShelvedWorld>& worlds);
  void put();
  void take();
  void clear();

  WorldFiles& files_;
  ShelfStore store_;
  Popover* popover_ = nullptr;
  QWidget* list_ = nullptr;
  QLabel* problem_;
};

}  // namespace fb
