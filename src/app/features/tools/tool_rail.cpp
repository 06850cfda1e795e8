#include "app/features/tools/tool_rail.h"

#include <QBoxLayout>
#include <QButtonGroup>

#include <algorithm>
#include "app/input/interaction.h"
#include "app/style/button.h"

namespace fb {

ToolRail::ToolRail(Interaction& interaction, QWidget* parent)
    : Card(parent), layout_(new QBoxLayout(QBoxLayout::TopToBottom, this)) {
  layout_->setContentsMargins(4, 4, 4, 4);
  layout_->setSpacing(0);
  auto* group = new QButtonGroup(this);
  const auto add = [&](Tool tool, Icon icon, const QString& name) {
    auto* button = new Button(icon, name, Button::Look::Tool);
    button->setCheckable(true);
    button->setChecked(tool == interaction.tool());
    button->setAccessibleDescription(tool_hint(tool));
    group->addButton(button, static_cast<int>(tool));
    layout_->addWidget(button);
  };
  add(Tool::Select, Icon::Select, tr("Select"));
  add(Tool::Body, Icon::Body, tr("Body"));
  add(Tool::Spring, Icon::Spring, tr("Spring"));
  add(Tool::Rod, Icon::Rod, tr("Rod"));
  add(Tool::Cable, Icon::Cable, tr("Cable"));
  add(Tool::Track, Icon::Track, tr("Track"));
  add(Tool::Force, Icon::Force, tr("Force"));
  add(Tool::Pin, Icon::Toolbox, tr("More"));
  connect(group, &QButtonGroup::idClicked, &interaction,
          [&interaction](int id) { interaction.set_tool(static_cast<Tool>(id)); });
  connect(&interaction, &Interaction::tool_changed, this, [group, &interaction] {
    group->button(static_cast<int>(std::min(interaction.tool(), Tool::Pin)))->setChecked(true);
  });
}

void ToolRail::fit_into(QSize room) {
  constexpr int height_for_captions = 424;
  constexpr int width_for_captions = 448;
  constexpr int height_for_icons = 380;
  const bool is_low = room.height() < height_for_captions;
  const bool column = is_low ? room.height() >= height_for_icons : room.width() > room.height();
  const bool has_captions = column ? !is_low : room.width() >= width_for_captions;
  for (Button* button : findChildren<Button*>()) button->set_text_shown(has_captions);
  layout_->setDirection(column ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  layout_->invalidate();
  layout_->activate();
  resize(layout_->sizeHint());
}

}  // namespace fb
