#pragma once

#include <QWidget>
#include <vector>

#include "engine/snapshot.h"

class QLabel;
class QVBoxLayout;

namespace fb {

class Button;
class Document;
class ListRow;
class Playback;

/// Every force on one body at the instant shown, with the work it has done. A tap on a row lights up its arrow and
/// shows its components.
class ForceTable : public QWidget {
  Q_OBJECT

 public:
  ForceTable(Document& document, const Playback& playback, std::size_t body);

  void refresh();

 private:
  QWidget* make_detail();
  void make_rows(const std::vector<ForceOnBody>& forces);
  void show_detail(const std::vector<ForceOnBody>& forces);
  void graph_lit_force();

  Document& document_;
  const Playback& playback_;
  std::size_t body_;
  QVBoxLayout* column_;
  std::vector<ForceLabel> labels_;
  std::vector<ListRow*> rows_;
  QLabel* components_;
  Button* edit_;
  QWidget* detail_;
};

}  // namespace fb
