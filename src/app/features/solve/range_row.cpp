#include "app/features/solve/range_row.h"

#include <QVBoxLayout>
#include <cmath>

#include "app/features/solve/adjustable_picker.h"
#include "app/features/solve/choice_button.h"
#include "app/features/solve/number_entry.h"
#include "app/forms/page.h"
#include "app/style/label.h"
#include "document/document.h"

namespace fb {

QString numbered(const QString& name, int ordinal) {
  return ordinal > 1 ? name + u' ' + QString::number(ordinal) : name;
}

RangeRow::RangeRow(const Document& document, const Adjustable& what, int ordinal, std::optional<int> count)
    : document_(document),
      chooser_(new ChoiceButton(numbered(tr("Number to vary"), ordinal))),
      top_(side_by_side({chooser_}, 0)),
      low_(new NumberEntry(numbered(tr("From"), ordinal), document)),
      high_(new NumberEntry(numbered(tr("To"), ordinal), document)) {
  QLabel* reason = make_label({}, TextRole::Error);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 4);
  column->setSpacing(6);
  column->addWidget(top_);
  column->addWidget(side_by_side(
      {make_label(tr("from"), TextRole::Caption), low_, make_label(tr("to"), TextRole::Caption), high_}, 1));
  column->addWidget(reason);
  static_cast<QBoxLayout*>(high_->parentWidget()->layout())->setStretchFactor(high_, 1);
  reason->hide();
  if (count) {
    count_ = new NumberEntry(numbered(tr("Number of values"), ordinal), document);
    count_->set_number(*count, {tr("values").toStdString()});
    count_->setFixedWidth(104);
    top_->layout()->addWidget(count_);
  }
  for (NumberEntry* entry : findChildren<NumberEntry*>()) {
    entry->explain_in(reason);
    connect(entry, &NumberEntry::changed, this, &RangeRow::changed);
  }
  connect(chooser_, &ChoiceButton::clicked, this, [this] {
    offer_adjustables(*chooser_, document_,
                      [this](const Adjustable& chosen) { choose(usual_range(document_.world(), chosen)); });
  });
  choose(usual_range(document.world(), what));
}

void RangeRow::allow_removal() {
  Button* remove = Button::icon_only(Icon::Trash, tr("Remove: %1").arg(chooser_->accessibleName()));
  top_->layout()->addWidget(remove);
  connect(remove, &Button::clicked, this, &RangeRow::removal_requested);
}

void RangeRow::choose(const VariedRange& range) {
  name_ = range.what.name;
  chooser_->show_choice(to_qt(name_));
  low_->set_number(range.low, entry_unit(document_.world(), range.what));
  high_->set_number(range.high, entry_unit(document_.world(), range.what));
  emit changed();
}

VariedRange RangeRow::range() const {
  return {find_adjustable(document_.world(), name_), low_->required(), high_->required()};
}

SweepAxis RangeRow::axis() const {
  constexpr int most = 1000;
  const double count = count_->required();
  if (count != std::floor(count) || count < 2 || count > most) {
    throw InputError(tr("The number of values is a whole number from 2 to %1.").arg(most).toStdString());
  }
  return {range(), static_cast<std::size_t>(count)};
}

}  // namespace fb
