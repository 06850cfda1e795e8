#include "app/features/halts/stop_when.h"

#include <QTimer>
#include <QVBoxLayout>
#include <array>

#include "app/features/halts/usual_effects.h"
#include "app/features/halts/usual_halts.h"
#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/forms/moment_words.h"
#include "app/forms/page.h"
#include "app/forms/quantity_picker.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/chip_group.h"
#include "app/style/flow_layout.h"
#include "app/style/label.h"
#include "app/style/list_row.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "compile/compile.h"
#include "document/document.h"
#include "document/playback.h"
#include "engine/observe/quantity.h"
#include "formula/text.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr std::array halting_events{EventKind::Land, EventKind::LiftOff, EventKind::Stick,
                                    EventKind::Slip, EventKind::Collide, EventKind::Slack,
                                    EventKind::Taut, EventKind::Tip,     EventKind::Leave};
constexpr std::array comparison_signs{"=", "<", ">"};

EventKind event_at(int index) { return halting_events.at(static_cast<std::size_t>(index)); }

EntryUnit unit_of_quantity(const Document& document, const std::string& formula) {
  try {
    return entry_unit(Quantity(*document.system(), formula).dimension().value_or(dimension::none),
                      document.world().units());
  } catch (const InputError&) {
    return {};  // Adding the halt gives the reason.
  }
}

}  // namespace

void StopWhen::offer(QWidget& anchor, Document& document, const Playback& playback, Outcome outcome) {
  auto* form = new StopWhen(anchor, document, playback, outcome);
  QWidget* footer = form->make_footer();
  form->modes_->choose(static_cast<int>(Mode::Time));
  form->popover_ = new Popover(anchor, form, 480, footer);
  connect(&document, &Document::world_changed, form->popover_, &Popover::close);
}

StopWhen::StopWhen(QWidget& anchor, Document& document, const Playback& playback, Outcome outcome)
    : anchor_(anchor),
      document_(document),
      outcome_(outcome),
      suggested_time_(playback.is_at_start() ? (playback.start_time() + playback.end_time()) / 2 : playback.time()),
      modes_(new ChipGroup({tr("At a time"), tr("At a value"), tr("On an event")})),
      picker_(new QuantityPicker(document)),
      events_(new ChipGroup),
      subjects_(new ChipGroup),
      left_side_(make_label({}, TextRole::Strong)),
      comparisons_(new ChipGroup(QStringList(comparison_signs.begin(), comparison_signs.end()))),
      value_(new Entry(tr("Value to stop at"), Entry::Content::Formula)),
      reason_(make_label({}, TextRole::Error)) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(10, 10, 10, 6);
  column->setSpacing(12);
  column->addWidget(make_label(outcome == Outcome::Halt ? tr("Stop when…") : tr("When…"), TextRole::Title));
  if (!document.world().list(outcome == Outcome::Halt ? Section::Halts : Section::Actions).empty())
    column->addWidget(make_halt_list());
  column->addWidget(make_shortcuts());
  column->addWidget(make_label(tr("Or build one"), TextRole::Heading));
  column->addWidget(modes_);
  column->addWidget(picker_);
  column->addWidget(make_event_form());
  connect(modes_, &ChipGroup::chosen, this, &StopWhen::show_mode);
  connect(picker_, &QuantityPicker::picked, this, &StopWhen::show_mode);
}

QWidget* StopWhen::make_shortcuts() {
  auto* chips = new QWidget;
  auto* flow = new FlowLayout(chips, 6);
  for (const UsualHalt& usual : usual_halts(document_)) {
    if (usual.complete && outcome_ == Outcome::Action) continue;
    auto* chip = new Button(usual.name, Button::Look::Soft);
    flow->addWidget(chip);
    connect(chip, &Button::clicked, this, [this, usual] {
      const auto* whole = std::get_if<Part>(&usual.halt);
      if (whole == nullptr) ask_for_value(std::get<std::string>(usual.halt));
      complete_ = usual.complete;
      if (whole != nullptr) add(*whole);
    });
  }
  return chips;
}

void StopWhen::ask_for_value(const std::string& formula) {
  picker_->choose(formula);
  comparisons_->choose(0);
  modes_->choose(static_cast<int>(formula == "t" ? Mode::Time : Mode::Quantity));
  // The keypad stands by the entry, which has yet to take its place.
  QTimer::singleShot(0, value_, &Entry::start_typing);
}

QWidget* StopWhen::make_halt_list() {
  std::vector<QWidget*> rows;
  const Section section = outcome_ == Outcome::Halt ? Section::Halts : Section::Actions;
  for (const Part& existing : document_.world().list(section)) {
    const PartRef ref{section, rows.size()};
    auto* row = new ListRow(moment_summary(*document_.system(), existing));
    row->set_icon(part_icon(existing));
    auto* remove = Button::icon_only(Icon::Trash, tr("Remove %1").arg(part_title(document_.world(), ref)));
    connect(row, &ListRow::clicked, this, [this, ref] {
      popover_->close();
      document_.select(ref);
    });
    connect(remove, &Button::clicked, this, [this, ref] {
      show_reason(*reason_, document_.edit(tr("Remove %1").arg(part_title(document_.world(), ref)),
                                           [ref](World& world) { remove_part(world, ref); }));
    });
    rows.push_back(side_by_side({row, remove}, 0));
  }
  return stacked(rows, 0);
}

QWidget* StopWhen::make_event_form() {
  QStringList verbs;
  for (const EventKind kind : halting_events) verbs.append(event_verb(kind));
  events_->set_options(verbs);
  connect(events_, &ChipGroup::chosen, this, &StopWhen::list_subjects);
  events_->choose(0);
  event_form_ = stacked(
      {make_label(tr("Event"), TextRole::Heading), events_, make_label(tr("Of"), TextRole::Heading), subjects_}, 8);
  return event_form_;
}

QWidget* StopWhen::make_footer() {
  auto* add_button = new Button(outcome_ == Outcome::Halt ? tr("Add halt") : tr("Then…"), Button::Look::Primary);
  comparisons_->setFixedWidth(3 * touch_target + 12);
  comparisons_->choose(0);
  value_->explain_in(reason_);
  condition_row_ = side_by_side({left_side_, comparisons_, value_}, 2);
  left_side_->setContentsMargins(0, 0, 6, 0);
  QWidget* footer = stacked({condition_row_, reason_, add_button}, 8);
  footer->setContentsMargins(10, 10, 10, 10);
  reason_->hide();
  value_->set_help(number_help(document_, [this] { return unit_of_quantity(document_, left_side()); }));
  connect(add_button, &Button::clicked, this, [this] { add(halt()); });
  connect(value_, &Entry::returnPressed, this, [this] { add(halt()); });
  return footer;
}

StopWhen::Mode StopWhen::mode() const { return static_cast<Mode>(modes_->current()); }

void StopWhen::show_mode() {
  complete_ = nullptr;
  picker_->setVisible(mode() == Mode::Quantity);
  comparisons_->setVisible(mode() == Mode::Quantity);
  event_form_->setVisible(mode() == Mode::Event);
  condition_row_->setVisible(mode() != Mode::Event);
  reason_->hide();
  left_side_->setText(mode() == Mode::Time ? QStringLiteral("t =") : to_qt(left_side()));
  value_->set_unit(to_qt(unit_of_quantity(document_, left_side()).symbol));
  value_->show_value(mode() == Mode::Time ? to_qt(rounded_text(suggested_time_, 3)) : QStringLiteral("0"));
}

void StopWhen::list_subjects() {
  const EventKind kind = event_at(events_->current());
  const bool of_cable = kind == EventKind::Slack || kind == EventKind::Taut;
  subject_names_ =
      (of_cable ? names_that_can_go_slack(document_.world()) : names_of(document_.world().bodies)).mid(0, 24);
  subjects_->set_options(QStringList(tr("any")) + subject_names_);
  subjects_->choose(0);
}

std::string StopWhen::left_side() const { return mode() == Mode::Time ? "t" : picker_->formula(); }

Part StopWhen::halt() const {
  Part part(halt_kind());
  if (mode() == Mode::Event) {
    part.set(halt_key::on, std::string(event_key(event_at(events_->current()))));
    if (subjects_->current() > 0) part.set(halt_key::of, subject_names_[subjects_->current() - 1].toStdString());
    return part;
  }
  const std::string sign =
      comparison_signs.at(mode() == Mode::Time ? 0 : static_cast<std::size_t>(comparisons_->current()));
  const Scalar target = parse_entry(value_->text(), unit_of_quantity(document_, left_side()), document_.world());
  return part.set(halt_key::when, left_side() + " " + sign + " " + formula_text(target));
}

void StopWhen::add(const Part& halt) {
  const auto with_halt = [&](World& world) {
    add_part(world, halt);
    if (complete_) complete_(world);
  };
  if (outcome_ == Outcome::Halt) {
    if (const auto error = document_.edit(tr("Add halt"), with_halt)) value_->refuse(*error);
    return;
  }
  try {
    World tried = document_.world();
    with_halt(tried);
    compile(tried);
  } catch (const InputError& error) {
    return value_->refuse(error);
  }
  offer_effects(halt);
}

void StopWhen::offer_effects(const Part& moment) {
  auto* chips = new QWidget;
  auto* flow = new FlowLayout(chips, 6);
  QLabel* title = make_label(tr("When %1, then…").arg(moment_words(*document_.system(), moment)), TextRole::Title);
  title->setWordWrap(true);
  QLabel* reason = make_label({}, TextRole::Error);
  QWidget* content = stacked({title, chips, reason}, 12);
  content->setContentsMargins(10, 10, 10, 10);
  reason->hide();
  for (const UsualEffect& effect : usual_effects(document_)) {
    auto* chip = new Button(effect.name, Button::Look::Soft);
    flow->addWidget(chip);
    connect(chip, &Button::clicked, chip, [&document = document_, moment, effect, reason] {
      PartRef added;
      const auto error =
          document.edit(tr("Add an action"), [&](World& world) { added = add_action_at(world, moment, effect); });
      show_reason(*reason, error);
      if (!error && effect.has_numbers) document.select(added);
    });
  }
  popover_->close();
  connect(&document_, &Document::world_changed, new Popover(anchor_, content, 480), &Popover::close);
}

}  // namespace fb
