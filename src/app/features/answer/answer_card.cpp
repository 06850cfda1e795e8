#include "app/features/answer/answer_card.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <algorithm>
#include <cmath>

#include <span>
#include "analysis/digits.h"
#include "app/features/answer/answer_check.h"
#include "app/forms/moment_words.h"
#include "app/forms/page.h"
#include "app/forms/quantity_picker.h"
#include "app/forms/quantity_words.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/instruments.h"
#include "document/playback.h"
#include "engine/core/system.h"
#include "engine/observe/quantity.h"
#include "formula/text.h"
#include "io/report.h"
#include "io/table.h"

namespace fb {
namespace {

constexpr int answer_digits = 8;
constexpr int usual_digits = 3;
constexpr int widest_name = 220;
constexpr qsizetype most_notes = 3;

}  // namespace

AnswerCard::AnswerCard(Document& document, Playback& playback, Jobs& jobs, QWidget* parent)
    : Card(parent), document_(document), playback_(playback), check_(new AnswerCheck(document, playback, jobs, this)) {
  setAccessibleName(tr("Answer"));
  connect(&playback, &Playback::state_changed, this, &AnswerCard::refresh);
  connect(&playback, &Playback::recording_changed, this, &AnswerCard::refresh);
  connect(&playback, &Playback::frame_changed, this, &AnswerCard::refresh);
  connect(check_, &AnswerCheck::finished, this, [this] {
    if (rewrite()) {
      emit resized();
    } else if (shows_all_digits_) {
      show_again();
    }
  });
  connect(&document, &Document::opened, this, [this] { unit_taps_.clear(); });
  connect(&document, &Document::world_changed, this, [this] { solved_.clear(); });
  hide();
}

void AnswerCard::show_solved(const std::vector<SolvedValue>& unknowns) {
  solved_ = unknowns;
  refresh();
  if (!solved_.empty()) show();
}

void AnswerCard::set_room(int strip_width, int greatest_height) {
  const bool is_the_same = strip_width == strip_width_ && greatest_height == greatest_height_;
  strip_width_ = strip_width;
  greatest_height_ = greatest_height;
  if (!is_the_same && !text_.isEmpty()) fill(playback_.stop());
}

QString AnswerCard::solved_text(const SolvedValue& unknown, int digits) const {
  const auto taps = unit_taps_.find(unknown.title.toStdString());
  const ShownUnit unit = unit_after(unknown.unit, taps != unit_taps_.end() ? taps->second : 0);
  QStringList values;
  for (const double value : std::span(unknown.values).first(std::min<std::size_t>(unknown.values.size(), 2)))
    values << with_unit(format_digits(unit.factor * value, digits), unit.symbol);
  if (unknown.values.size() > 2) values << tr("%1 more").arg(unknown.values.size() - 2);
  return values.join(tr(" or "));
}

QString AnswerCard::heading(const Stop* stop) const {
  if (stop == nullptr) return solved_.empty() ? tr("Take note") : tr("Solved");
  if (stop->failure) return tr("The run cannot go on");
  const auto& halts = document_.world().halts;
  if (!stop->halt || *stop->halt >= halts.size()) return tr("Stopped");
  const Part& halt = halts[*stop->halt];
  return tr("Stopped: %1").arg(halt_summary(halt, unit_of_limit(*document_.system(), halt)));
}

// "The ball lands at t = 2.46 s."
QString AnswerCard::sentence(const Stop* stop) const {
  const World& world = document_.world();
  if (stop == nullptr || stop->failure || !stop->halt || *stop->halt >= world.halts.size()) return heading(stop);
  const Part& halt = world.halts[*stop->halt];
  const QString time = unbroken(QStringLiteral("t = %1").arg(shown_text(*stop, 0)));
  return is_on_the_clock(halt) ? tr("At %1:").arg(time)
                               : tr("%1 at %2.").arg(as_a_sentence(moment_words(*document_.system(), halt)), time);
}

QString AnswerCard::value_text(const Stop& stop, std::size_t line, int most_digits, const ShownUnit& unit) const {
  const AnswerLine& reading = stop.answer[line];
  const ErrorEstimate* estimate = check_->estimate();
  const double error = estimate != nullptr ? unit.factor * estimate->errors[line] : 0;
  const double scale = std::max(playback_.recording().graphed_scale(reading.unit), std::abs(reading.after.value_or(0)));
  const auto text_of = [&](double exact) {
    if (!std::isfinite(exact)) return tr("no value");
    // Three digits finer than without_noise takes by itself: only the last bits are dropped from an answer.
    const double value = unit.factor * without_noise(exact, std::max(scale, std::abs(reading.value)) / 1000);
    const int digits = digits_that_hold(value, value == 0 ? 0 : error, most_digits);
    const QString number = digits > 0 ? format_digits(rounded_to(value, digits), digits) : QStringLiteral("0");
    // So few digits would pass for a round number.
    const bool is_rough = digits < usual_digits && estimate != nullptr &&
                          (estimate->reliability != Reliability::Sound || !estimate->vouches());
    return with_unit(is_rough ? number + QStringLiteral(" ± ") + format_number(error, 1) : number, unit.symbol);
  };
  return reading.after ? text_of(reading.value) + QStringLiteral(" → ") + text_of(*reading.after)
                       : text_of(reading.value);
}

QString AnswerCard::shown_text(const Stop& stop, std::size_t line) const {
  const AnswerLine& reading = stop.answer[line];
  const auto taps = unit_taps_.find(reading.formula);
  return value_text(stop, line, shows_all_digits_ ? answer_digits : usual_digits,
                    unit_after(reading.unit, taps != unit_taps_.end() ? taps->second : 0));
}

QString AnswerCard::reliability_note() const {
  switch (const ErrorEstimate* estimate = check_->estimate();
          estimate != nullptr ? estimate->reliability : Reliability::Sound) {
    case Reliability::Sound: break;
    case Reliability::CoarseStep:
      return tr(
          "The step is too coarse, so few digits hold. Under World, choose a shorter step or the auto integrator.");
    case Reliability::Chaotic: return tr("This motion is chaotic: it magnifies the tiniest error, so few digits hold.");
    case Reliability::Sensitive: return tr("This answer magnifies the tiniest error, so few digits hold.");
    case Reliability::Unchecked: return tr("Freebody cannot vouch for these digits: a finer run does not end here.");
  }
  return {};
}

QStringList AnswerCard::notes(const Stop* stop) const {
  QStringList all;
  if (stop != nullptr && stop->failure) all.append(to_qt(stop->failure->message));
  for (std::size_t line = 0; stop != nullptr && line < stop->answer.size(); ++line) {
    const QString cause = to_qt(stop->answer[line].why_undefined);
    if (!cause.isEmpty() && !all.contains(cause)) all.append(cause);
  }
  if (const QString note = reliability_note(); !note.isEmpty()) all.append(note);
  if (const ErrorEstimate* estimate = check_->estimate(); estimate != nullptr && estimate->events_differ) {
    all.append(tr("Freebody cannot vouch for these digits: a finer run does not meet the same events."));
  }
  for (const std::string& warning : playback_.recording().warnings) all.append(to_qt(warning));
  return all.mid(0, most_notes);
}

QString AnswerCard::in_words() const {
  const Stop* stop = playback_.stop();
  QStringList lines;
  for (std::size_t line = 0; stop != nullptr && !stop->failure && line < stop->answer.size(); ++line) {
    const AnswerLine& reading = stop->answer[line];
    lines.append(reported_words(document_.world(), reading.formula) + QStringLiteral(": ") +
                 unbroken(value_text(*stop, line, usual_digits, {reading.unit})));
  }
  return (lines + notes(stop)).join(u'\n');
}

bool AnswerCard::rewrite() {
  const Stop* stop = playback_.stop();
  QStringList lines;
  for (const SolvedValue& unknown : solved_)
    lines.append(unknown.title + QStringLiteral(" = ") + solved_text(unknown, answer_digits));
  for (std::size_t line = 0; stop != nullptr && line < stop->answer.size(); ++line) {
    lines.append(to_qt(stop->answer[line].formula) + QStringLiteral(" = ") +
                 value_text(*stop, line, answer_digits, {stop->answer[line].unit}));
  }
  lines += notes(stop);
  if (!lines.isEmpty()) lines.prepend(heading(stop));
  if (lines.join(u'\n') == text_) return false;
  text_ = lines.join(u'\n');
  setAccessibleDescription(text_);
  if (!text_.isEmpty()) fill(stop);
  return true;
}

// A card that the user has closed stays closed until it has something else to say.
void AnswerCard::refresh() {
  if (!rewrite()) return;
  setVisible(!text_.isEmpty());
  emit resized();
}

void AnswerCard::fill(const Stop* stop) {
  if (content_ != nullptr) {
    content_->hide();
    content_->deleteLater();
  }
  content_ = new QWidget(this);
  auto* grid = new QGridLayout(content_);
  grid->setContentsMargins(16, 4, 4, 2);
  grid->setHorizontalSpacing(8);
  grid->setVerticalSpacing(0);
  const int columns = strip_width_ > 0 && !shows_all_digits_ ? 2 : 1;
  const bool failed = stop != nullptr && stop->failure;
  QLabel* title = make_label(sentence(stop), failed ? TextRole::Error : TextRole::Strong);
  title->setWordWrap(true);
  Button* close = Button::icon_only(Icon::Close, tr("Close"));
  connect(close, &Button::clicked, this, &AnswerCard::hide);
  grid->addWidget(side_by_side({title, close}, 0), 0, 0, 1, columns);
  for (const QString& note : notes(stop)) {
    QLabel* label = make_label(note, failed ? TextRole::Body : TextRole::Warning);
    label->setWordWrap(true);
    label->setContentsMargins(0, 0, 12, 10);
    grid->addWidget(label, grid->rowCount(), 0, 1, columns);
  }
  for (const SolvedValue& unknown : solved_)
    grid->addWidget(make_line(unknown.title, solved_text(unknown, shows_all_digits_ ? answer_digits : usual_digits),
                              unknown.title.toStdString()),
                    grid->rowCount(), 0, 1, columns);
  std::vector<QWidget*> cells;
  // The sentence has the time.
  for (std::size_t line = failed || shows_all_digits_ ? 0 : 1; stop != nullptr && line < stop->answer.size(); ++line)
    cells.push_back(make_line(line_name(*stop, line), shown_text(*stop, line), stop->answer[line].formula));
  if (stop != nullptr || !solved_.empty()) cells.push_back(make_buttons(stop));
  const auto fits_half = [&](const QWidget* cell) {
    return cell->minimumSizeHint().width() <= (strip_width_ - 28) / 2;
  };
  bool has_room = false;
  for (QWidget* cell : cells) {
    const bool is_half = columns == 2 && fits_half(cell);
    const bool goes_beside = std::exchange(has_room, is_half && !has_room) && is_half;
    grid->addWidget(cell, grid->rowCount() - (goes_beside ? 1 : 0), goes_beside ? 1 : 0, 1, is_half ? 1 : columns);
  }
  for (int column = 0; column < columns; ++column) grid->setColumnStretch(column, 1);
  const int wide = strip_width_ > 0 ? strip_width_ : std::max(grid->minimumSize().width(), 310);
  content_->resize(wide, grid->heightForWidth(wide));
  setFixedSize(wide, std::min(content_->height(), greatest_height_));
  if (content_->height() > greatest_height_) {
    auto* area = new FlickArea(this);
    area->set_content(std::exchange(content_, area));
    area->resize(size());
  }
  content_->show();
}

QString AnswerCard::line_name(const Stop& stop, std::size_t line) const {
  const AnswerLine& reading = stop.answer[line];
  const QString whole = shows_all_digits_ ? to_qt(reading.formula) : reported_words(document_.world(), reading.formula);
  QString name = QFontMetrics(ui_font()).elidedText(whole, Qt::ElideMiddle, 3 * widest_name / 2);
  const ErrorEstimate* estimate = check_->estimate();
  if (!shows_all_digits_ || estimate == nullptr || !std::isfinite(estimate->errors[line])) return name;
  return name + u'\n' + tr("error at most %1").arg(format_quantity(estimate->errors[line], reading.unit, 2));
}

QWidget* AnswerCard::make_line(const QString& name, const QString& value, const std::string& key) {
  QLabel* label = make_label(name, TextRole::Caption);
  label->setWordWrap(true);
  const int wide = label->fontMetrics().size(0, name).width() + 2;
  label->setMinimumWidth(strip_width_ > 0 ? std::min(wide, wide / 2 + 36) : std::min(wide, widest_name));
  auto* button = new Button(value);
  button->setAccessibleDescription(tr("%1. Changes the unit.").arg(name));
  button->setFixedWidth(button->sizeHint().width());
  connect(button, &Button::clicked, this, [this, key] {
    ++unit_taps_[key];
    show_again();
  });
  return side_by_side({label, button}, 0);
}

void AnswerCard::show_again() {
  fill(playback_.stop());
  emit resized();
}

void AnswerCard::offer_more() {
  offer_quantities(*this, document_, tr("Add to the answer"), [this](const std::string& formula) {
    Texts report = answer_formulas(document_.world(), *document_.system());
    if (std::ranges::count(report, formula) == 0) report.push_back(formula);
    return document_.edit(tr("Add to the answer"),
                          [&](World& world) { world.settings.set(settings_key::report, report); });
  });
}

QWidget* AnswerCard::make_buttons(const Stop* stop) {
  auto* buttons = new QWidget;
  auto* row = new QHBoxLayout(buttons);
  row->setContentsMargins(0, 0, 12, 0);
  row->setSpacing(0);
  const auto add = [row](const QString& text) {
    auto* button = new Button(text, Button::Look::Link);
    // Without its padding, so that the text lines up with the rows above.
    button->setFixedWidth(std::max(touch_target, button->sizeHint().width() - 18));
    row->addWidget(button);
    return button;
  };
  connect(add(shows_all_digits_ ? tr("Words") : tr("Digits")), &Button::clicked, this, [this] {
    shows_all_digits_ = !shows_all_digits_;
    show_again();
  });
  row->addStretch(1);
  Button* copy = add(tr("Copy"));
  connect(copy, &Button::clicked, this, [this, copy] {
    QStringList lines = text_.split(u'\n');
    for (QString& line : lines) line = to_qt(spreadsheet_safe(line.toStdString()));
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
    copy->set_icon(Icon::Check);
    copy->setFixedWidth(copy->sizeHint().width() - 18);
  });
  if (stop == nullptr || stop->failure) return buttons;
  row->addStretch(1);
  connect(add(tr("Add…")), &Button::clicked, this, &AnswerCard::offer_more);
  row->addStretch(1);
  connect(add(tr("Solve for…")), &Button::clicked, this, &AnswerCard::solve_requested);
  return buttons;
}

}  // namespace fb
