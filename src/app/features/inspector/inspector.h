#pragma once

#include <QStringList>
#include <optional>

#include "app/style/card.h"
#include "model/world.h"

namespace fb {

class Document;
class FlickArea;
class Page;
class Playback;
class WorldView;

/// The form of the selected part. With nothing selected, the world's question, parameters and parts.
class Inspector : public Pane {
  Q_OBJECT

 public:
  Inspector(Document& document, Playback& playback, WorldView& view, QWidget* parent = nullptr);

 private:
  void follow_document();
  void rebuild();
  [[nodiscard]] QStringList shape() const;

  Document& document_;
  Playback& playback_;
  WorldView& view_;
  FlickArea* area_;
  Page* page_ = nullptr;
  std::optional<PartRef> selection_;  ///< that the page shows
  QStringList shape_;                 ///< of the world when the page was built
};

}  // namespace fb
