#pragma once

#include "app/style/card.h"

class QBoxLayout;

namespace fb {

class Interaction;

/// A button for each tool, in a column or a row. Where height is short, the column drops its captions.
class ToolRail : public Card {
  Q_OBJECT

 public:
  explicit ToolRail(Interaction& interaction, QWidget* parent = nullptr);

  /// Takes the shape and size that leave most of a stage of `room` to the world.
  void fit_into(QSize room);

 private:
  QBoxLayout* layout_;
};

}  // namespace fb
