#pragma once

#include "app/style/card.h"

namespace fb {

class Commands;
class Document;

/// The visible way to the menus of the world: what can be added, and what can be done with the selection.
class EditBar : public Card {
  Q_OBJECT

 public:
  EditBar(Document& document, Commands& commands, QWidget* parent);
};

}  // namespace fb
