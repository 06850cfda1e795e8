#include "app/style/chip_group.h"

#include <QButtonGroup>

#include "app/style/button.h"
#include "app/style/flow_layout.h"

namespace fb {

ChipGroup::ChipGroup(const QStringList& options, QWidget* parent) : QWidget(parent), group_(new QButtonGroup(this)) {
  setLayout(new FlowLayout(nullptr, 6));
  connect(group_, &QButtonGroup::idClicked, this, &ChipGroup::chosen);
  set_options(options);
}

void ChipGroup::set_options(const QStringList& options) {
  qDeleteAll(group_->buttons());
  for (int index = 0; index < options.size(); ++index) {
    auto* chip = new Button(options[index], Button::Look::Filled);
    chip->setCheckable(true);
    group_->addButton(chip, index);
    layout()->addWidget(chip);
    chip->show();
  }
}

void ChipGroup::choose(int index) {
  if (QAbstractButton* chip = group_->button(index)) {
    chip->setChecked(true);
    emit chosen(index);
  }
}

int ChipGroup::current() const { return group_->checkedId(); }

}  // namespace fb
