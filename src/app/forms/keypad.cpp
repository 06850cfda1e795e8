#include "app/forms/keypad.h"

#include <QGuiApplication>
#include <QInputMethod>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QVBoxLayout>
#include <algorithm>

#include "app/forms/entry.h"
#include "app/forms/key_board.h"
#include "app/style/button.h"
#include "app/style/card.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "app/view/plot.h"

namespace fb {
namespace {

constexpr int shadow_room = 18;
constexpr int keypad_padding = 8;
constexpr int keypad_inner_width = 320;
constexpr int keypad_gap = 8;
constexpr int most_name_chips = 6;
constexpr int least_window_for_preview = 700;

QRect box_in_window(const QWidget& widget) { return {widget.mapTo(widget.window(), QPoint()), widget.size()}; }

/// The pane or card that a field is on.
const QWidget& panel_around(const QWidget& field) {
  for (const QWidget* outer = &field; outer != nullptr; outer = outer->parentWidget()) {
    if (qobject_cast<const Pane*>(outer) != nullptr || qobject_cast<const Card*>(outer) != nullptr) return *outer;
  }
  return field;
}

}  // namespace

Keypad* Keypad::open_for(QLineEdit& field, const FormulaHelp& help) {
  for (Keypad* open : field.window()->findChildren<Keypad*>(Qt::FindDirectChildrenOnly)) open->close();
  auto* keypad = new Keypad(field, help);
  keypad->show();
  keypad->check();
  keypad->place();
  return keypad;
}

Keypad::Keypad(QLineEdit& field, FormulaHelp help)
    : QWidget(field.window()),
      field_(&field),
      help_(std::move(help)),
      names_(help_.names ? help_.names() : QStringList()),
      remark_(make_label({}, TextRole::Note)),
      refusal_(make_label({}, TextRole::Error)),
      parameter_(new Button(Icon::Sliders, tr("Parameter"), Button::Look::Link)),
      opener_(Button::icon_only(Icon::Keys, tr("Show the keys"))) {
  setAttribute(Qt::WA_DeleteOnClose);
  setAttribute(Qt::WA_NoMousePropagation);
  setAccessibleName(tr("Keypad"));
  setContentsMargins(shadow_room, shadow_room, shadow_room, shadow_room);
  auto* column = new QVBoxLayout(this);
  column->setSizeConstraint(QLayout::SetNoConstraint);
  column->setContentsMargins(keypad_padding, keypad_padding, keypad_padding, keypad_padding);
  column->setSpacing(4);
  for (QLabel* label : {remark_, refusal_}) {
    label->setContentsMargins(6, 2, 6, 0);
    label->setSizePolicy({QSizePolicy::Ignored, QSizePolicy::Preferred});
    label->setWordWrap(true);
    column->addWidget(label);
  }
  if (help_.draws_curve && field.window()->height() >= least_window_for_preview) {
    preview_ = new Plot;
    preview_->setAccessibleName(tr("Preview"));
    preview_->setFixedHeight(124);
    column->addWidget(preview_);
    connect(preview_, &Plot::resized, this, &Keypad::check, Qt::QueuedConnection);
  }
  column->addWidget(make_offers());
  connect(&field, &QLineEdit::textEdited, this, &Keypad::check);
  connect(&field, &QLineEdit::cursorPositionChanged, this, &Keypad::offer_names);
  field.installEventFilter(this);
}

QWidget* Keypad::make_offers() {
  auto* offers = new QWidget;
  offers->setFixedHeight(touch_target);
  auto* row = new QHBoxLayout(offers);
  row->setContentsMargins({});
  row->setSpacing(4);
  const auto add = [&](Button* button, const auto& action) {
    button->setFocusPolicy(Qt::NoFocus);
    row->addWidget(button);
    connect(button, &Button::clicked, this, action);
  };
  for (int index = 0; index < most_name_chips; ++index) {
    add(chips_.emplace_back(new Button({}, Button::Look::Soft)), [this, index] { complete(offered_.value(index)); });
  }
  row->addStretch(1);
  parameter_->setAccessibleName(tr("Make a parameter"));
  add(parameter_, [this] {
    if (!field_) return;
    const QString typed = field_->text();
    press(Qt::Key_Escape);
    help_.make_parameter(typed);
  });
  add(opener_, [this] { show_keys(); });
  return offers;
}

void Keypad::show_keys() {
  if (keys_ != nullptr) return;
  QGuiApplication::inputMethod()->hide();
  keys_ = new KeyBoard(window()->width() - 2 * (keypad_gap + keypad_padding));
  layout()->addWidget(keys_);
  keys_->show();
  opener_->hide();
  connect(keys_, &KeyBoard::typed, this, [this](const QString& text) { press(Qt::Key_unknown, text); });
  connect(keys_, &KeyBoard::commanded, this, [this](Qt::Key key) { press(key); });
  connect(keys_, &KeyBoard::page_turned, this, &Keypad::fit);
  offer_names();
  place();
}

void Keypad::show_refusal(const QString& reason) {
  refusal_->setText(reason);
  refusal_->show();
  remark_->hide();
  parameter_->hide();
  fit();
}

void Keypad::press(Qt::Key key, const QString& text) {
  if (!field_) return;
  QKeyEvent event(QEvent::KeyPress, key, Qt::NoModifier, text);
  QCoreApplication::sendEvent(field_, &event);
}

void Keypad::check() {
  if (!field_) return;
  const bool is_blank = field_->text().trimmed().isEmpty();
  try {
    const FormulaInsight insight = help_.check && !is_blank ? help_.check(field_->text()) : FormulaInsight{};
    // A finger cannot hover for the field's tooltip, so its help is given here.
    const QString help = field_->accessibleDescription();
    const QString about =
        help.isEmpty() ? field_->accessibleName() : field_->accessibleName() + QStringLiteral(" · ") + help;
    remark_->setText(insight.text.isEmpty() ? about : insight.text.left(240));
    remark_->show();
    refusal_->hide();
    parameter_->setVisible(help_.make_parameter && (insight.is_constant || is_blank));
    show_curve(insight);
    fit();
  } catch (const InputError& error) {
    show_refusal(reason_of(error));
  }
  offer_names();
}

void Keypad::show_curve(const FormulaInsight& insight) {
  if (preview_ == nullptr) return;
  Interval across;
  Interval up;
  across.include(insight.xs);
  up.include(insight.ys);
  preview_->set_axes(insight.xs.empty() ? Interval{0, 1} : across, axis_around(up), {});
  preview_->set_curves({{insight.xs, insight.ys, {infinity, infinity}, theme().accent}});
}

QString Keypad::word() const {
  return field_->hasSelectedText() ? QString() : word_at_end(field_->text().left(field_->cursorPosition()));
}

void Keypad::offer_names() {
  if (!field_) return;
  const QString begun = word();
  offered_ = completions(begun, names_);
  int room = keypad_inner_width + 4;
  for (const Button* button : {parameter_, opener_}) room -= button->isHidden() ? 0 : button->sizeHint().width() + 4;
  for (qsizetype index = 0; index < most_name_chips; ++index) {
    Button* chip = chips_.at(static_cast<std::size_t>(index));
    chip->set_label(offered_.value(index).mid(begun.lastIndexOf(u'.') + 1));
    room -= chip->sizeHint().width() + 4;
    chip->setVisible(index < offered_.size() && room >= 0);
  }
}

void Keypad::complete(const QString& name) {
  if (!field_) return;
  const auto begun = static_cast<int>(word().size());
  if (begun > 0) field_->setSelection(field_->cursorPosition() - begun, begun);
  field_->insert(name);
}

// It grows upward and to the left, so that no key moves under a finger.
void Keypad::fit() {
  const QPoint corner = geometry().bottomRight();
  layout()->invalidate();
  const int inner = std::max(keypad_inner_width, keys_ != nullptr ? keys_->sizeHint().width() : 0);
  const int wide = inner + 2 * (keypad_padding + shadow_room);
  const int high = hasHeightForWidth() ? heightForWidth(wide) : sizeHint().height();
  setGeometry(std::max(corner.x() + 1 - wide, -shadow_room), std::max(corner.y() + 1 - high, -shadow_room), wide, high);
  layout()->activate();
}

// Beside the field's panel if there is room, so that the form stays in sight; else above the field, else below it.
void Keypad::place() {
  if (!field_) return;
  fit();
  const QRect field = box_in_window(*field_);
  const QRect panel = box_in_window(panel_around(*field_));
  const QRect room = parentWidget()->rect().adjusted(keypad_gap, keypad_gap, -keypad_gap, -keypad_gap);
  QRect card = contentsRect();
  card.moveCenter(field.center());
  if (panel.left() - keypad_gap - card.width() >= room.left()) {
    card.moveRight(panel.left() - keypad_gap);
  } else if (field.top() - keypad_gap - card.height() >= room.top() || field.center().y() > room.center().y()) {
    card.moveBottom(field.top() - keypad_gap);
  } else {
    card.moveTop(field.bottom() + 3 * keypad_gap);
  }
  move(std::max(room.left(), std::min(card.left(), room.right() - card.width())) - shadow_room,
       std::max(room.top(), std::min(card.top(), room.bottom() - card.height())) - shadow_room);
}

void Keypad::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_shadow(painter, contentsRect());
  paint_card(painter, contentsRect());
}

bool Keypad::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide) {
    // The form behind the field may be gone before this is deleted.
    field_.clear();
    close();
  }
  return QWidget::eventFilter(watched, event);
}

}  // namespace fb
