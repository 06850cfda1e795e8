#include "app/features/lesson/question_card.h"

#include <QPainter>
#include <QRegularExpression>
#include <QVBoxLayout>

#include "app/features/lesson/sketch_pad.h"
#include "app/forms/entry.h"
#include "app/forms/page.h"
#include "app/forms/quantity_words.h"
#include "app/style/chip_group.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/strokes.h"
#include "document/document.h"
#include "engine/core/system.h"
#include "model/given_values.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

// A sketch has no scale, so it earns no credit for the number.
QString verdict_words(Marking marking, QuestionCard::Way way) {
  switch (marking) {
    case Marking::Right:
      return way == QuestionCard::Way::Sketch ? QuestionCard::tr("The shape is right.") : QuestionCard::tr("Right.");
    case Marking::WrongSign: return QuestionCard::tr("Not quite: check the sign.");
    case Marking::WrongUnit: return QuestionCard::tr("Not quite: check the unit.");
    case Marking::Wrong: break;
  }
  return QuestionCard::tr("Not quite.");
}

}  // namespace

QuestionCard::QuestionCard(const Document& document, std::size_t question, QWidget* parent)
    : QWidget(parent),
      document_(document),
      question_(question),
      ask_(make_label({}, TextRole::Strong)),
      way_chips_(new ChipGroup),
      entry_(new Entry(tr("Answer %1").arg(question + 1), Entry::Content::Formula)),
      instruction_(make_label({}, TextRole::Note)),
      problem_(make_label({}, TextRole::Error)),
      verdict_(make_label({})),
      hint_(make_label({})) {
  const std::string formula = document.world().questions[question].get(question_key::answer);
  const Quantity answer(*document.system(), formula);
  unit_ = answer.unit();
  QStringList ways{tr("Number")};
  static const QRegularExpression position(R"(^\s*\w+\.(d?)([xy])\s*$)",
                                           QRegularExpression::UseUnicodePropertiesOption);
  if (const auto match = position.match(to_qt(formula)); match.hasMatch() && answer.dimension() == dimension::length) {
    coordinate_ = {match.captured(2) == u"x" ? &Vec2::x : &Vec2::y,
                   match.capturedLength(1) > 0 ? std::optional(answer.parts().front().index) : std::nullopt};
    ways_.push_back(Way::Mark);
    ways << tr("Mark");
  }
  if (answer.tallies().readings.empty() && !answer.parts().empty()) {
    pad_ = new SketchPad(quantity_words(document.world(), formula), this);
    pad_->hide();
    ways_.push_back(Way::Sketch);
    ways << tr("Sketch");
  }
  way_chips_->set_options(ways);
  entry_->set_unit(to_qt(unit_));
  entry_->explain_in(problem_);
  entry_->on_commit(std::bind_front(&QuestionCard::take_number, this));
  connect(entry_, &Entry::textEdited, problem_, [this] { problem_->setVisible(entry_->is_refused()); });
  instruction_->setMinimumHeight(touch_target);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 16, 0, 0);
  column->setSpacing(6);
  for (QWidget* row :
       std::initializer_list<QWidget*>{ask_, way_chips_, entry_, instruction_, problem_, verdict_, hint_})
    column->addWidget(row);
  for (QLabel* label : {ask_, verdict_, hint_}) {
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }
  way_chips_->choose(0);
  connect(way_chips_, &ChipGroup::chosen, this, [this] {
    start_afresh();
    emit attended();
  });
  start_afresh();
}

std::string QuestionCard::text(Key<std::string> key) const {
  return with_given_values(document_.world(), document_.world().questions[question_].get(key));
}

QuestionCard::Way QuestionCard::way() const { return ways_.at(static_cast<std::size_t>(way_chips_->current())); }

double QuestionCard::origin(const Coordinate& coordinate) const {
  return coordinate.from_start_of ? document_.start().bodies[*coordinate.from_start_of].position.*coordinate.axis : 0;
}

void QuestionCard::start_afresh() {
  ask_->setText(QStringLiteral("%1. ").arg(question_ + 1) + to_qt(text(question_key::ask)));
  // On a phone the keypad covers the question, and repeats this.
  entry_->setAccessibleDescription(to_qt(text(question_key::ask)));
  predicted_.reset();
  entry_->show_value({});
  way_chips_->setVisible(ways_.size() > 1);
  for (QLabel* label : {problem_, verdict_, hint_}) {
    label->clear();
    label->hide();
  }
  if (pad_ != nullptr) pad_->clear();
  show_way();
}

void QuestionCard::show_way() {
  entry_->setVisible(way() == Way::Number);
  instruction_->setVisible(way() != Way::Number);
  instruction_->setText(way() == Way::Mark ? tr("Tap the figure where it will be when the run stops.")
                                           : tr("Draw the shape of its graph, from the start to the stop."));
}

std::optional<InputError> QuestionCard::take_number(const QString& typed) {
  predicted_.reset();
  try {
    if (!typed.trimmed().isEmpty()) predicted_ = value_of_prediction(typed.toStdString(), {0, unit_});
  } catch (const InputError& error) {
    return error;
  }
  const bool has_its_own_unit = !typed.trimmed().isEmpty() && !typed.trimmed().back().isDigit();
  entry_->set_unit(has_its_own_unit ? QString() : to_qt(unit_));
  entry_->show_value(typed.trimmed());
  reach_ = 0;
  emit attended();
  return std::nullopt;
}

void QuestionCard::take_mark(Vec2 place, double reach) {
  if (way() != Way::Mark || !coordinate_) return;
  predicted_ = place.*coordinate_->axis - origin(*coordinate_);
  reach_ = reach;
  problem_->hide();
}

bool QuestionCard::check_is_ready() {
  if (way() == Way::Sketch ? pad_->heights().has_value() : predicted_.has_value()) return true;
  if (!entry_->is_refused()) show_reason(*problem_, InputError(tr("Make your prediction first.").toStdString()));
  emit attended();
  return false;
}

void QuestionCard::reveal(const KeyAnswer& key, const std::vector<double>& curve) {
  const double predicted = predicted_.value_or(0);
  Marking marking = mark(predicted, key);
  QString yours = tr("You said %1").arg(unbroken(format_quantity(predicted, key.unit)));
  if (way() == Way::Mark) {
    marking = std::abs(predicted - key.value) <= reach_ ? Marking::Right : Marking::Wrong;
    yours = tr("You marked %1").arg(unbroken(format_quantity(predicted, key.unit, 3)));
  } else if (way() == Way::Sketch) {
    marking = mark_sketch(pad_->heights().value_or(std::vector<double>()), curve);
    yours = tr("You gave no number");
    pad_->compare_with(curve);
    pad_->setFixedHeight(220);
    layout()->addWidget(pad_);
    pad_->show();
  }
  verdict_->setText(
      tr("%1 %2, and the answer is %3.")
          .arg(verdict_words(marking, way()), yours, unbroken(with_unit(format_digits(key.value, 3), key.unit))));
  const std::string hint = text(question_key::hint);
  if (marking != Marking::Right && !hint.empty()) hint_->setText(tr("Hint: %1").arg(to_qt(hint)));
  hint_->setVisible(!hint_->text().isEmpty());
  verdict_->setFont(ui_font(15, QFont::Medium));
  verdict_->setStyleSheet(QStringLiteral("color: ") +
                          (marking == Marking::Right ? theme().accent : theme().warning).name());
  verdict_->show();
  for (QWidget* control : std::initializer_list<QWidget*>{way_chips_, entry_, instruction_, problem_}) control->hide();
}

QString QuestionCard::record() const { return ask_->text() + u'\n' + with_breaks(verdict_->text()); }

void QuestionCard::paint_prediction(QPainter& painter, const Camera& camera) const {
  if (!coordinate_ || !predicted_) return;
  const double place = *predicted_ + origin(*coordinate_);
  const QPointF at = camera.to_screen({place, place});
  const QRectF view = camera.viewport();
  const bool is_upright = coordinate_->axis == &Vec2::x;
  const std::optional<QLineF> line =
      clip_line(is_upright ? QLineF(at.x(), 0, at.x(), view.bottom()) : QLineF(0, at.y(), view.right(), at.y()), view);
  if (!line) return;
  painter.setPen(round_pen(theme().accent, 2, Qt::DashLine));
  painter.drawLine(*line);
  painter.setFont(ui_font(13, QFont::DemiBold));
  const QString words = tr("prediction %1").arg(question_ + 1);
  const double wide = painter.fontMetrics().horizontalAdvance(words) + 6;
  const double left = at.x() + wide + 6 < view.right() ? at.x() + 6 : at.x() - wide;
  painter.drawText(is_upright ? QPointF(left, 18) : QPointF(8, at.y() - 6), words);
}

}  // namespace fb
