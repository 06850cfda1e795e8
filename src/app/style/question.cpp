#include "app/style/question.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QWindow>
#include <algorithm>
#include <utility>

#include "app/style/card.h"
#include "app/style/label.h"
#include "app/style/phone.h"
#include "app/style/popover.h"
#include "app/style/theme.h"

namespace fb {

Question::Question(QWidget& window, const QString& title, const QString& detail)
    : QWidget(&window), card_(new Card(this)), column_(new QVBoxLayout(card_)), answers_(new QHBoxLayout) {
  setAttribute(Qt::WA_NoMousePropagation);
  setAccessibleName(title);
  column_->setContentsMargins(24, 22, 24, 20);
  column_->setSpacing(8);
  for (QLabel* label : {make_label(title, TextRole::Title), make_label(detail, TextRole::Caption)}) {
    label->setWordWrap(true);
    column_->addWidget(label);
  }
  answers_->setContentsMargins(0, 14, 0, 0);
  answers_->addStretch(1);
  column_->addLayout(answers_);
}

void Question::add(QWidget* content) { column_->insertWidget(column_->count() - 1, content, 1); }

Button& Question::add_answer(const QString& text, Button::Look look, int value) {
  last_answer_ = new Button(text, look);
  last_answer_->setMinimumWidth(std::max(96, last_answer_->sizeHint().width()));
  answers_->addWidget(last_answer_);
  connect(last_answer_, &Button::clicked, this, [this, value] { answer(value); });
  return *last_answer_;
}

void Question::answer(std::optional<int> value) {
  if (!answered_) return;
  const auto answered = std::exchange(answered_, {});
  if (earlier_focus_) earlier_focus_->setFocus();
  hide();
  deleteLater();
  answered(value);
}

void Question::ask(std::function<void(std::optional<int>)> answered) {
  // A file that is dropped on the window must not raise a second question over the first.
  const bool is_second = std::ranges::any_of(window()->findChildren<Question*>(Qt::FindDirectChildrenOnly),
                                             [](const Question* other) { return other->answered_ != nullptr; });
  answered_ = std::move(answered);
  if (is_second) return answer(std::nullopt);
  window()->setWindowState(window()->windowState() & ~Qt::WindowMinimized);
  window()->installEventFilter(this);
  if (QWindow* frame = window()->windowHandle()) frame->installEventFilter(this);
  earlier_focus_ = window()->focusWidget();
  show();
  raise();
  place();
  setFocus();
}

void Question::place() {
  const int margin = is_narrow(*window()) ? 6 : 24;
  setGeometry(window()->rect());
  const int wide = std::min(520, width() - 2 * margin);
  card_->resize(wide, std::min(card_->heightForWidth(wide), height() - 2 * margin));
  card_->move((width() - wide) / 2, (height() - card_->height()) * 2 / 5);
  update();
}

bool Question::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  event->accept();
  return true;
}

bool Question::eventFilter(QObject* watched, QEvent* event) {
  if (watched == window() && event->type() == QEvent::Resize) place();
  // Caught at the frame, before the window could take it for a reason to ask another question.
  if (watched->isWindowType() && event->type() == QEvent::Close && isVisible()) {
    event->ignore();
    answer(std::nullopt);
    return true;
  }
  return QWidget::eventFilter(watched, event);
}

bool Question::focusNextPrevChild(bool next) {
  QList<Button*> buttons = findChildren<Button*>();
  buttons.removeIf([](const Button* button) { return !button->isVisible(); });
  if (buttons.isEmpty()) return QWidget::focusNextPrevChild(next);  // It is being hidden.
  if (!next) std::ranges::reverse(buttons);
  window()->setAttribute(Qt::WA_KeyboardFocusChange);
  buttons.at((buttons.indexOf(QApplication::focusWidget()) + 1) % buttons.size())->setFocus(Qt::TabFocusReason);
  return true;
}

void Question::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) answer(std::nullopt);
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return;
  auto* focused = qobject_cast<Button*>(QApplication::focusWidget());
  (focused != nullptr ? focused : last_answer_)->click();
}

void Question::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), translucent(Qt::black, theme().dark ? 0.55 : 0.35));
  paint_shadow(painter, card_->geometry());
}

}  // namespace fb
