#pragma once

#include <QWidget>

#include "engine/core/snapshot.h"

class QLabel;
class QVBoxLayout;

namespace fb {

class ListRow;
class Page;

/// Every force on one body at the instant shown, with the work it has done. A tap on a row lights up its arrow and
/// opens its components and its own numbers.
class ForceTable : public QWidget {
  Q_OBJECT

 public:
  /// It follows the world and the frame along with `page`.
  ForceTable(Page& page, std::size_t body);

 private:
  void refresh();
  void make_rows(const std::vector<ForceOnBody>& forces);
  void show_detail(const std::vector<ForceOnBody>& forces);
  void make_detail(const ForceLabel& label);
  void drop_detail();
  [[nodiscard]] QWidget* make_actions(const ForceLabel& label);
  [[nodiscard]] QStringList detail_shape(const ForceLabel& label) const;

  Page& page_;
  std::size_t body_;
  QVBoxLayout* column_;
  std::vector<ForceLabel> labels_;
  std::vector<ListRow*> rows_;
  Page* detail_ = nullptr;
  QLabel* components_ = nullptr;  ///< on the detail
  ForceLabel detailed_;
  QStringList shape_;  ///< of the detail's form
};

}  // namespace fb
