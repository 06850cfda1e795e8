#include "app/forms/entry.h"

#include <QGuiApplication>
#include <QInputMethod>
#include <QInputMethodEvent>
#include <QLabel>
#include <QPainter>
#include <QStyle>
#include <QTextCharFormat>
#include <algorithm>
#include <utility>

#include "app/input/devices.h"
#include "app/style/label.h"
#include "app/style/theme.h"

namespace fb {
namespace {

bool wants_keypad(const QMouseEvent& event) { return is_from_touch_screen(event) || is_from_pen(event); }

}  // namespace

Entry::Entry(const QString& name, Content content, QWidget* parent)
    : QLineEdit(parent), content_(content), has_input_method_(content == Content::Words) {
  setAccessibleName(name);
  setContextMenuPolicy(Qt::NoContextMenu);
  if (content == Content::Formula) setInputMethodHints(Qt::ImhNoAutoUppercase | Qt::ImhNoPredictiveText);
  connect(this, &Entry::textEdited, this, [this] {
    set_refused(false);
    if (content_ == Content::Formula && hasFocus() && has_help()) keypad();
  });
}

Entry::~Entry() {
  if (hasFocus()) QCoreApplication::setAttribute(Qt::AA_DisableNativeVirtualKeyboard, false);
}

QVariant Entry::inputMethodQuery(Qt::InputMethodQuery query) const {
  return query == Qt::ImEnabled && !has_input_method_ ? false : QLineEdit::inputMethodQuery(query);
}

void Entry::allow_input_method(bool allowed) {
  has_input_method_ = allowed || content_ == Content::Words;
  // Windows does not ask the input method. It raises its keyboard for whatever is described to it as editable.
  QCoreApplication::setAttribute(Qt::AA_DisableNativeVirtualKeyboard, hasFocus() && !has_input_method_);
  if (hasFocus()) QGuiApplication::inputMethod()->update(Qt::ImEnabled);
}

void Entry::on_commit(Commit commit) { commit_ = std::move(commit); }

void Entry::explain_in(QLabel* label) { reason_ = label; }

void Entry::set_unit(const QString& unit) {
  unit_ = unit;
  setTextMargins(0, 0, unit.isEmpty() ? 0 : QFontMetrics(ui_font(13)).horizontalAdvance(unit) + 2, 0);
  update();
}

void Entry::show_value(const QString& text) {
  if (std::exchange(held_, text) != text && !(hasFocus() && isModified())) revert();
}

void Entry::commit() {
  if (!commit_ || (!isModified() && !refused_)) return;
  setModified(false);
  if (const auto error = text() == held_ ? std::nullopt : commit_(text())) {
    refuse(*error);
  } else {
    revert();
    // The reason may be another entry's, or a button's, which this has now put right.
    if (reason_ && reason_->property("tone") == "danger") reason_->hide();
  }
}

void Entry::revert() {
  set_refused(false);
  setText(held_);
  setCursorPosition(0);
}

void Entry::refuse(const InputError& error) {
  set_refused(true);
  if (reason_) show_reason(*reason_, error);
  if (keypad_) keypad_->show_refusal(reason_of(error));
  // The formula at fault may be part of what was typed, contain it, or be another field's.
  const std::string& formula = error.formula();
  const auto spot = error.spot();
  if (!spot || spot->offset > formula.size()) return;
  const QString whole = to_qt(formula);
  const QString typed = text();
  if (!typed.contains(whole) && !whole.endsWith(typed)) return;
  const qsizetype shift = typed.contains(whole) ? typed.indexOf(whole) : typed.size() - whole.size();
  const qsizetype start = shift + to_qt(formula.substr(0, spot->offset)).size();
  const qsizetype length = to_qt(formula.substr(spot->offset, spot->length)).size();
  mark(std::max<qsizetype>(0, std::min(start, typed.size() - 1)), std::max<qsizetype>(length, 1));
}

void Entry::set_refused(bool refused) {
  if (std::exchange(refused_, refused) == refused) return;
  if (!refused) mark(0, 0);
  if (!refused && reason_) reason_->hide();
  setProperty("refused", refused);
  style()->unpolish(this);
  style()->polish(this);
}

// An input method's formats are the only way to style part of a QLineEdit.
void Entry::mark(qsizetype start, qsizetype length) {
  QTextCharFormat format;
  format.setForeground(theme().danger);
  format.setBackground(translucent(theme().danger, 0.18));
  format.setFontUnderline(true);
  deselect();
  QInputMethodEvent event({}, {{QInputMethodEvent::TextFormat, static_cast<int>(start) - cursorPosition(),
                                static_cast<int>(length), format}});
  QCoreApplication::sendEvent(this, &event);
}

QSize Entry::sizeHint() const { return {96, touch_target}; }

QSize Entry::minimumSizeHint() const { return {touch_target, touch_target}; }

bool Entry::event(QEvent* event) {
  // Escape is also a shortcut of the window.
  if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
    event->accept();
    return true;
  }
  return QLineEdit::event(event);
}

void Entry::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  QPainter painter(this);
  // What does not fit ends in dots, so that it is not taken for the whole.
  const QRect room = rect().adjusted(11, 4, -11 - textMargins().right(), -4);
  if (!hasFocus() && !refused_ && fontMetrics().horizontalAdvance(text()) > room.width()) {
    painter.fillRect(room.adjusted(-3, 0, 5, 0), theme().sunken);
    painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
  }
  painter.setFont(ui_font(13));
  painter.setPen(theme().muted);
  painter.drawText(rect().adjusted(0, 0, -10, 0), Qt::AlignRight | Qt::AlignVCenter, unit_);
}

void Entry::keyPressEvent(QKeyEvent* event) {
  if (event->spontaneous() && !has_input_method_) allow_input_method(true);
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    commit();
    if (!refused_) clearFocus();
    emit returnPressed();
  } else if (event->key() == Qt::Key_Escape) {
    revert();
    clearFocus();
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void Entry::focusInEvent(QFocusEvent* event) {
  QLineEdit::focusInEvent(event);
  just_focused_ = true;
  allow_input_method(event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason);
}

void Entry::focusOutEvent(QFocusEvent* event) {
  QLineEdit::focusOutEvent(event);
  allow_input_method(false);
  // A hidden entry belongs to a form that has been replaced.
  if (isVisible() && isModified()) commit();
}

void Entry::mousePressEvent(QMouseEvent* event) {
  allow_input_method(!wants_keypad(*event));
  QLineEdit::mousePressEvent(event);
}

void Entry::mouseReleaseEvent(QMouseEvent* event) {
  // This is where a QLineEdit asks for the system's keyboard.
  if (has_input_method_) QLineEdit::mouseReleaseEvent(event);
  if (!rect().contains(event->position().toPoint()) || content_ == Content::Words) return;
  if (std::exchange(just_focused_, false) && !hasSelectedText() && !refused_) selectAll();
  if (wants_keypad(*event)) {
    keypad().show_keys();
  } else if (has_help()) {
    keypad();
  }
}

void Entry::start_typing() {
  setFocus();
  selectAll();
  just_focused_ = false;
  keypad().show_keys();
}

Keypad& Entry::keypad() {
  if (!keypad_ || keypad_->isHidden()) keypad_ = Keypad::open_for(*this, help_);
  return *keypad_;
}

QString reason_of(const InputError& error) {
  QString reason = to_qt(error.cause());
  // Only an everyday first word may take a capital: a name's case matters.
  const QString first = reason.section(u' ', 0, 0);
  const bool is_word = first.size() > 1 && std::ranges::all_of(first, [](QChar letter) { return letter.isLower(); });
  if (is_word) reason[0] = reason[0].toUpper();
  return reason.endsWith(u'.') || reason.endsWith(u'?') ? reason : reason + u'.';
}

void show_reason(QLabel& label, const std::optional<InputError>& error) {
  if (error) label.setText(reason_of(*error));
  label.setVisible(error.has_value());
}

}  // namespace fb
