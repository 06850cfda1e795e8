#include "app/features/solve/more_unknowns.h"
#include <QVBoxLayout>
#include "app/features/solve/adjustable_picker.h"
#include "app/features/solve/choice_button.h"
#include "app/features/solve/number_entry.h"
#include "app/features/solve/range_row.h"
#include "app/forms/page.h"
#include "app/style/label.h"
#include "formula/text.h"

namespace fb {

MoreUnknowns::MoreUnknowns(const Document& document)
    : document_(document), add_(new Button(Icon::Plus, tr("Another unknown"), Button::Look::Link)) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(side_by_side({add_}));
  connect(add_, &Button::clicked, this,
          [this] { offer_adjustables(*add_, document_, std::bind_front(&MoreUnknowns::add_row, this)); });
}

void MoreUnknowns::add_row(const Adjustable& what) {
  const int ordinal = static_cast<int>(rows_.size()) + 2;
  const std::vector<std::string> likely = likely_quantities(document_);
  Unknown row{nullptr, new RangeRow(document_, what, ordinal),
              new QuantityButton(numbered(tr("Quantity"), ordinal), document_,
                                 likely[std::min(rows_.size() + 1, likely.size() - 1)]),
              new NumberEntry(numbered(tr("Target value"), ordinal), document_)};
  QLabel* reason = make_label({}, TextRole::Error);
  row.whole =
      stacked({make_label(tr("Also vary"), TextRole::Heading), row.range, make_label(tr("And meet"), TextRole::Heading),
               side_by_side({row.quantity, make_label(QStringLiteral("="), TextRole::Strong), row.target}, 0), reason});
  reason->hide();
  row.range->allow_removal();
  row.target->explain_in(reason);
  row.target->setFixedWidth(124);
  row.target->setPlaceholderText(tr("value"));
  const auto show_unit = [this, row] {
    row.target->set_number(row.target->number(), shown_unit(document_, row.quantity->formula()));
    emit changed();
  };
  connect(row.quantity, &QuantityButton::changed, this, show_unit);
  connect(row.range, &RangeRow::changed, this, &MoreUnknowns::changed);
  connect(row.target, &NumberEntry::changed, this, &MoreUnknowns::changed);
  connect(row.range, &RangeRow::removal_requested, this, [this, whole = row.whole] {
    std::erase_if(rows_, [whole](const Unknown& each) { return each.whole == whole; });
    whole->hide();
    whole->deleteLater();
    add_->show();
    emit changed();
  });
  static_cast<QVBoxLayout*>(layout())->insertWidget(layout()->count() - 1, row.whole);
  rows_.push_back(row);
  add_->setVisible(rows_.size() + 1 < max_unknowns);
  show_unit();
}

void MoreUnknowns::add_to(JointProblem& problem) const {
  for (const Unknown& row : rows_) {
    problem.unknowns.push_back(row.range->range());
    problem.targets.push_back("(" + row.quantity->formula() + ") = " + exact_text(row.target->required()));
  }
}

}  // namespace fb
