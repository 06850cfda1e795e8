#pragma once

#include "app/style/card.h"

class QButtonGroup;

namespace fb {

class Interaction;

/// While Body is in hand, the shapes that it can make; and under More, the joints and the measuring tools.
class ToolPalette : public Card {
  Q_OBJECT

 public:
  ToolPalette(Interaction& interaction, QWidget* parent);

  void fit_into(int width);

 private:
  void follow_tool();

  Interaction& interaction_;
  QButtonGroup* forms_;
  QButtonGroup* tools_;
};

}  // namespace fb
