#pragma once

#include "app/style/card.h"

class QBoxLayout;

namespace fb {

class Interaction;

/// A button for each tool, in a column or, where height is short, in a row.
class ToolRail : public Card {
  Q_OBJECT

 public:
  explicit ToolRail(Interaction& interaction, QWidget* parent = nullptr);

  /// Also takes the size that goes with it.
  void set_orientation(Qt::Orientation orientation);

 private:
  QBoxLayout* layout_;
};

}  // namespace fb
