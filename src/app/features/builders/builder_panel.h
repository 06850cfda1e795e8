#pragma once

#include <QWidget>

#include "app/features/builders/builder.h"

class QLabel;

namespace fb {

class Document;
class Page;
class Playback;
class Popover;
class WorldView;

/// The choice of builders, and the form of the chosen one.
class BuilderPanel : public QWidget {
  Q_OBJECT

 public:
  /// Opens it in a popover beside `anchor`. It proposes to build around `centre`, or else in the middle of the view.
  static void offer(QWidget& anchor, Document& document, Playback& playback, WorldView& view,
                    std::optional<Vec2> centre = {});

 private:
  BuilderPanel(Document& document, Playback& playback, WorldView& view, const Site& site);

  void show_form(const Builder& builder);
  void build();

  Document& document_;
  Playback& playback_;
  WorldView& view_;
  Site site_;
  Popover* popover_ = nullptr;
  const Builder* builder_ = nullptr;
  Page* page_ = nullptr;
  std::function<const Part&()> form_;
  QLabel* reason_;
};

}  // namespace fb
