#include "app/features/tools/tool_palette.h"

#include <QButtonGroup>
#include <QHBoxLayout>

#include "app/input/interaction.h"
#include "app/style/button.h"

namespace fb {

ToolPalette::ToolPalette(Interaction& interaction, QWidget* parent)
    : Card(parent), interaction_(interaction), forms_(new QButtonGroup(this)), tools_(new QButtonGroup(this)) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(4, 4, 4, 4);
  row->setSpacing(0);
  row->setSizeConstraint(QLayout::SetFixedSize);
  const auto add = [row](QButtonGroup* group, auto choice, Icon icon, const QString& name) {
    auto* button = new Button(icon, name, Button::Look::Tool);
    button->setCheckable(true);
    group->addButton(button, static_cast<int>(choice));
    row->addWidget(button);
  };
  add(forms_, BodyForm::Point, Icon::Point, tr("Point"));
  add(forms_, BodyForm::Block, Icon::Block, tr("Block"));
  add(forms_, BodyForm::Cart, Icon::Cart, tr("Cart"));
  add(forms_, BodyForm::Ball, Icon::Ball, tr("Ball"));
  add(forms_, BodyForm::Disc, Icon::Disc, tr("Disc"));
  add(forms_, BodyForm::Hoop, Icon::Hoop, tr("Hoop"));
  add(forms_, BodyForm::Beam, Icon::Beam, tr("Beam"));
  add(forms_, BodyForm::Polygon, Icon::Polygon, tr("Polygon"));
  add(tools_, Tool::Pin, Icon::Pin, tr("Pin"));
  add(tools_, Tool::Weld, Icon::Weld, tr("Weld"));
  add(tools_, Tool::Motor, Icon::Motor, tr("Motor"));
  add(tools_, Tool::Ruler, Icon::Ruler, tr("Ruler"));
  add(tools_, Tool::Protractor, Icon::Protractor, tr("Protractor"));
  add(tools_, Tool::Target, Icon::Aim, tr("Target"));
  add(tools_, Tool::Note, Icon::Note, tr("Note"));
  // With no shape chosen, a body is plain.
  forms_->setExclusive(false);

  connect(forms_, &QButtonGroup::idClicked, this,
          [this](int id) { interaction_.set_body_form(static_cast<BodyForm>(id)); });
  connect(tools_, &QButtonGroup::idClicked, this, [this](int id) { interaction_.set_tool(static_cast<Tool>(id)); });
  connect(&interaction, &Interaction::tool_changed, this, &ToolPalette::follow_tool);
  follow_tool();
}

void ToolPalette::fit_into(int width) {
  constexpr int width_for_captions = 456;
  const bool has_captions = width >= width_for_captions;
  for (Button* button : findChildren<Button*>()) {
    button->set_text_shown(has_captions);
    button->setMinimumWidth(has_captions ? button->fontMetrics().horizontalAdvance(button->text()) + 10 : 0);
  }
}

void ToolPalette::follow_tool() {
  const Tool tool = interaction_.tool();
  for (QAbstractButton* button : forms_->buttons()) {
    button->setVisible(tool == Tool::Body);
    button->setChecked(forms_->id(button) == static_cast<int>(interaction_.body_form()));
  }
  for (QAbstractButton* button : tools_->buttons()) button->setVisible(tool >= Tool::Pin);
  if (tool >= Tool::Pin) tools_->button(static_cast<int>(tool))->setChecked(true);
  layout()->activate();
  setVisible(tool == Tool::Body || tool >= Tool::Pin);
}

}  // namespace fb
