#include "app/forms/quantity_picker.h"

#include <QVBoxLayout>
#include <algorithm>

#include "app/forms/entry.h"
#include "app/forms/page.h"
#include "app/forms/quantity_words.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/chip_group.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "engine/observe/quantity.h"

namespace fb {
namespace {

/// Any other can be typed, or selected first.
constexpr std::size_t most_owners_of_a_section = 8;

/// A force's components and power would treble the list. They can be typed.
bool is_worth_a_chip(const std::string& formula) {
  return std::ranges::count(formula, '.') < 2 || formula.ends_with(".work") || formula.ends_with(".impulse");
}

/// Each with what stands before the quantity in its formula.
std::vector<std::pair<QString, std::string>> offered_readings(const World& world) {
  std::vector<std::pair<QString, std::string>> readings{{QuantityPicker::tr("as it is"), ""}};
  for (const char* word : {"highest", "lowest", "change", "mean", "integral", "period"})
    readings.emplace_back(translated(word), std::string(word) + "(");
  for (const Section section : moment_sections) {
    for (const Part& moment : world.list(section)) {
      if (moment.name().empty()) continue;
      readings.emplace_back(QuantityPicker::tr("at %1").arg(to_qt(moment.name())), "at(" + moment.name() + ", ");
      readings.emplace_back(QuantityPicker::tr("after %1").arg(to_qt(moment.name())), "after(" + moment.name() + ", ");
    }
  }
  return readings;
}

}  // namespace

QuantityPicker::QuantityPicker(const Document& document, QWidget* parent)
    : QWidget(parent), document_(document), quantities_(new ChipGroup) {
  const World& world = document.world();
  QStringList names;
  for (const Section section : {Section::Bodies, Section::Constraints, Section::Forces, Section::Annotations}) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index) {
      const PartRef ref{section, index};
      if (index >= most_owners_of_a_section && ref != document.selection() && ref != body_of_interest(document))
        continue;
      if (quantity_names(*document.system(), ref).empty()) continue;
      owners_.emplace_back(ref);
      names.append(to_qt(world.part(ref).name()));
    }
  }
  owners_.emplace_back();
  names.append(tr("world"));

  owner_chips_ = new ChipGroup(names);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addWidget(make_label(tr("Of"), TextRole::Heading));
  column->addWidget(owner_chips_);
  column->addSpacing(4);
  column->addWidget(make_label(tr("Quantity"), TextRole::Heading));
  column->addWidget(quantities_);
  connect(owner_chips_, &ChipGroup::chosen, this, &QuantityPicker::list_quantities);
  connect(quantities_, &ChipGroup::chosen, this, &QuantityPicker::picked);

  const auto selected = std::ranges::find(owners_, document.selection());
  owner_chips_->choose(document.selection() && selected != owners_.end() ? static_cast<int>(selected - owners_.begin())
                                                                         : 0);
}

std::string QuantityPicker::formula() const {
  const int index = quantities_->current();
  return index < 0 ? std::string() : formulas_.at(static_cast<std::size_t>(index));
}

void QuantityPicker::choose(const std::string& formula) {
  const std::optional<PartRef> owner = document_.world().find(formula.substr(0, formula.find('.')));
  if (!owner) return;
  owner_chips_->choose(static_cast<int>(std::ranges::find(owners_, owner) - owners_.begin()));
  quantities_->choose(static_cast<int>(std::ranges::find(formulas_, formula) - formulas_.begin()));
}

void QuantityPicker::list_quantities(int owner) {
  const auto part = owners_.at(static_cast<std::size_t>(owner));
  // Undo may have taken the part away while the picker was open.
  if (part && part->index >= document_.world().list(part->section).size()) return;
  formulas_ = quantity_names(*document_.system(), part);
  std::erase_if(formulas_, [](const std::string& formula) { return !is_worth_a_chip(formula) || formula == "t"; });
  QStringList names;
  for (const std::string& formula : formulas_) names.append(member_words(formula.substr(formula.find('.') + 1)));
  quantities_->set_options(names);
  quantities_->choose(0);
}

std::optional<PartRef> body_of_interest(const Document& document) {
  if (const auto selected = document.selection(); selected && selected->section == Section::Bodies) return selected;
  const auto& bodies = document.world().bodies;
  const auto moving = std::ranges::find_if(bodies, [](const Part& body) { return !body.get(body_key::fixed); });
  return moving != bodies.end() ? document.world().find(moving->name()) : std::nullopt;
}

void offer_quantities(QWidget& anchor, const Document& document, const QString& action, const QuantityTaker& take) {
  auto* picker = new QuantityPicker(document);
  auto* entry = new Entry(QuantityPicker::tr("Formula"), Entry::Content::Formula);
  auto* button = new Button(action, Button::Look::Primary);
  QLabel* reason = make_label({}, TextRole::Error);
  QWidget* footer = stacked({side_by_side({entry, button}, 0), reason});
  reason->hide();
  entry->explain_in(reason);
  entry->set_help(quantity_help(document));
  picker->setContentsMargins(10, 10, 10, 6);
  footer->setContentsMargins(10, 6, 10, 10);
  const auto readings = offered_readings(document.world());
  QStringList names;
  for (const auto& each : readings) names.append(each.first);
  auto* reading = new ChipGroup(names);
  reading->choose(0);
  picker->layout()->addWidget(make_label(QuantityPicker::tr("Over the run"), TextRole::Heading));
  picker->layout()->addWidget(reading);
  auto* popover = new Popover(anchor, picker, 460, footer);
  const auto show_pick = [picker, entry, reading, readings] {
    const std::string& opening = readings.at(static_cast<std::size_t>(reading->current())).second;
    entry->show_value(to_qt(opening + picker->formula() + (opening.empty() ? "" : ")")));
  };
  QObject::connect(reading, &ChipGroup::chosen, entry, show_pick);
  const auto finish = [popover, entry, take] {
    if (const auto error = take(entry->text().trimmed().toStdString())) {
      entry->refuse(*error);
    } else {
      popover->close();
    }
  };
  QObject::connect(picker, &QuantityPicker::picked, entry, show_pick);
  QObject::connect(button, &Button::clicked, &anchor, finish);
  QObject::connect(entry, &Entry::returnPressed, &anchor, finish);
  show_pick();
}

}  // namespace fb
