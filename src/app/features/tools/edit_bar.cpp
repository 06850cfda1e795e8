#include "app/features/tools/edit_bar.h"

#include <QHBoxLayout>

#include "app/input/commands.h"
#include "app/style/button.h"
#include "document/document.h"

namespace fb {

EditBar::EditBar(Document& document, Commands& commands, QWidget* parent) : Card(parent) {
  auto* add = Button::icon_only(Icon::Add, tr("Add a part"));
  auto* remove = Button::icon_only(Icon::Trash, tr("Remove the selection"));
  auto* more = Button::icon_only(Icon::More, tr("More for the selection"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(2, 2, 2, 2);
  row->setSpacing(0);
  for (Button* button : {add, remove, more}) row->addWidget(button);
  adjustSize();

  const auto beneath = [this] { return QPointF(geometry().bottomLeft()) + QPointF(0, 6); };
  connect(add, &Button::clicked, this, [&commands, beneath] { commands.offer_parts(std::nullopt, beneath()); });
  connect(remove, &Button::clicked, &commands, &Commands::remove_selection);
  connect(more, &Button::clicked, this, [&commands, beneath] { commands.offer_actions(beneath()); });
  const auto follow_selection = [&document, remove, more] {
    const std::optional<PartRef> part = document.selection();
    const bool is_in_world = part && !document.world().part(*part).name().empty();
    remove->setEnabled(is_in_world);
    more->setEnabled(is_in_world);
  };
  connect(&document, &Document::selection_changed, this, follow_selection);
  follow_selection();
}

}  // namespace fb
