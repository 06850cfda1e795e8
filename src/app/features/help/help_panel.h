#pragma once

#include "app/style/card.h"

namespace fb {

/// The gesture card: how to do each thing by touch, mouse and keyboard. It also opens the user guide.
class HelpPanel : public Pane {
  Q_OBJECT

 public:
  explicit HelpPanel(QWidget* parent = nullptr);

 signals:
  void closed();
};

}  // namespace fb
