#include "app/features/answer/answer_card.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <algorithm>
#include <cmath>

#include "analysis/digits.h"
#include "app/features/answer/answer_check.h"
#include "app/forms/quantity_picker.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
#include "engine/observe/quantity.h"
#include "io/report.h"
#include "io/table.h"

namespace fb {
namespace {

constexpr int answer_digits = 8;
constexpr qsizetype most_notes = 3;

// The unit of a condition that ends in a bare number, such as "A.path = 1.5". An angle may be typed as "30°".
std::string unit_of_limit(const System& system, const Part& halt) {
  const std::string text = halt.get(halt_key::when);
  if (text.empty() || !to_qt(text).back().isDigit()) return {};
  const Expression condition = parse_condition(text);
  const std::vector<Expression>& sides = condition->arguments;
  if (sides.size() != 2 || sides[0]->operation != Operation::Name || !names_in(sides[1]).empty()) return {};
  return Quantity(system, sides[0]->name).unit();
}

}  // namespace

AnswerCard::AnswerCard(Document& document, Playback& playback, Jobs& jobs, QWidget* parent)
    : Card(parent), document_(document), playback_(playback), check_(new AnswerCheck(document, playback, jobs, this)) {
  setAccessibleName(tr("Answer"));
  connect(&playback, &Playback::state_changed, this, &AnswerCard::refresh);
  connect(&playback, &Playback::recording_changed, this, &AnswerCard::refresh);
  connect(&playback, &Playback::frame_changed, this, &AnswerCard::refresh);
  connect(check_, &AnswerCheck::finished, this, [this] {
    if (rewrite()) emit resized();
  });
  hide();
}

QString AnswerCard::heading(const Stop* stop) const {
  if (stop == nullptr) return tr("Take note");
  if (stop->failure) return tr("The run cannot go on");
  const auto& halts = document_.world().halts;
  if (!stop->halt || *stop->halt >= halts.size()) return tr("Stopped");
  const Part& halt = halts[*stop->halt];
  return tr("Stopped: %1").arg(halt_summary(halt, unit_of_limit(*document_.system(), halt)));
}

QString AnswerCard::value_text(const Stop& stop, std::size_t line) const {
  const AnswerLine& reading = stop.answer[line];
  if (!std::isfinite(reading.value)) return tr("no value");
  const ErrorEstimate* estimate = check_->estimate();
  const double error = estimate != nullptr ? estimate->errors[line] : 0;
  // Three digits finer than without_noise takes by itself: only the last bits are dropped from an answer.
  const double value = without_noise(reading.value, playback_.recording().graphed_scale(reading.unit) / 1000);
  const int digits = digits_that_hold(value, value == 0 ? 0 : error, answer_digits);
  const QString number = digits > 0 ? format_digits(rounded_to(value, digits), digits) : QStringLiteral("0");
  // So few digits would pass for a round number.
  const bool is_rough =
      digits < 3 && estimate != nullptr && (estimate->reliability != Reliability::Sound || !estimate->vouches());
  return with_unit(is_rough ? number + QStringLiteral(" ± ") + format_number(error, 1) : number, reading.unit);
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

bool AnswerCard::rewrite() {
  const Stop* stop = playback_.stop();
  QStringList lines;
  for (std::size_t line = 0; stop != nullptr && line < stop->answer.size(); ++line) {
    lines.append(to_qt(stop->answer[line].formula) + QStringLiteral(" = ") + value_text(*stop, line));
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
  grid->setContentsMargins(16, 14, 16, 2);
  grid->setHorizontalSpacing(20);
  grid->setVerticalSpacing(6);
  const bool failed = stop != nullptr && stop->failure;
  QLabel* title = make_label(heading(stop), failed ? TextRole::Error : TextRole::Note);
  title->setFont(ui_font(13, failed ? QFont::DemiBold : QFont::Medium));
  grid->addWidget(title, 0, 0, 1, 2);
  const QStringList all_notes = notes(stop);
  for (const QString& note : all_notes) {
    QLabel* label = make_label(note, failed ? TextRole::Body : TextRole::Warning);
    label->setWordWrap(true);
    grid->addWidget(label, grid->rowCount(), 0, 1, 2);
  }
  for (std::size_t line = 0; stop != nullptr && line < stop->answer.size(); ++line) {
    const int row = grid->rowCount();
    const QString name = QFontMetrics(ui_font()).elidedText(to_qt(stop->answer[line].formula), Qt::ElideMiddle, 210);
    grid->addWidget(make_label(name, TextRole::Caption), row, 0);
    grid->addWidget(make_label(value_text(*stop, line), TextRole::Strong), row, 1, Qt::AlignRight);
  }
  grid->addWidget(make_buttons(stop), grid->rowCount(), 0, 1, 2);

  const int wide = std::max(grid->minimumSize().width(), all_notes.isEmpty() ? 250 : 300);
  content_->resize(wide, grid->heightForWidth(wide));
  setFixedSize(content_->size());
  content_->show();
}

void AnswerCard::offer_more() {
  offer_quantities(*this, document_, tr("Add to the answer"), [this](const std::string& formula) {
    Texts report = default_report(document_.world(), *document_.system());
    if (std::ranges::count(report, formula) == 0) report.push_back(formula);
    return document_.edit(tr("Add to the answer"),
                          [&](World& world) { world.settings.set(settings_key::report, report); });
  });
}

QWidget* AnswerCard::make_buttons(const Stop* stop) {
  auto* buttons = new QWidget;
  auto* row = new QHBoxLayout(buttons);
  row->setContentsMargins({});
  const auto add = [row](const QString& text) {
    auto* button = new Button(text, Button::Look::Link);
    // Without its padding, so that the text lines up with the rows above.
    button->setFixedWidth(std::max(touch_target, button->sizeHint().width() - 18));
    row->addWidget(button);
    return button;
  };
  if (stop != nullptr) {
    Button* copy = add(tr("Copy"));
    connect(copy, &Button::clicked, this, [this, copy] {
      QStringList lines = text_.split(u'\n');
      for (QString& line : lines) line = to_qt(spreadsheet_safe(line.toStdString()));
      QGuiApplication::clipboard()->setText(lines.join(u'\n'));
      copy->set_icon(Icon::Check);
      copy->setFixedWidth(copy->sizeHint().width() - 18);
    });
  }
  if (stop != nullptr && !stop->failure) {
    row->addStretch(1);
    connect(add(tr("Add…")), &Button::clicked, this, &AnswerCard::offer_more);
    row->addStretch(1);
    connect(add(tr("Solve for…")), &Button::clicked, this, &AnswerCard::solve_requested);
  }
  row->addStretch(1);
  connect(add(tr("Close")), &Button::clicked, this, &AnswerCard::hide);
  return buttons;
}

}  // namespace fb
