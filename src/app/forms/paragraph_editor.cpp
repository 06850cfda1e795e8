#include "app/forms/paragraph_editor.h"

#include <QTimer>

#include "app/style/label.h"

namespace fb {

ParagraphEditor::ParagraphEditor(const FieldBinding& binding) : binding_(binding) {
  setAccessibleName(binding.label());
  setTabChangesFocus(true);
  setFixedHeight(128);
  auto* pause = new QTimer(this);
  pause->setSingleShot(true);
  pause->setInterval(std::chrono::seconds(2));
  connect(this, &QPlainTextEdit::textChanged, pause, qOverload<>(&QTimer::start));
  connect(pause, &QTimer::timeout, this, &ParagraphEditor::commit);
  binding.page().follow_world([this] {
    const QString held = to_qt(binding_.get<std::string>());
    if (!hasFocus() && held != toPlainText()) setPlainText(held);
  });
}

void ParagraphEditor::focusOutEvent(QFocusEvent* event) {
  QPlainTextEdit::focusOutEvent(event);
  commit();
}

void ParagraphEditor::commit() {
  const std::string typed = toPlainText().toStdString();
  if (!isVisible() || typed == binding_.get<std::string>()) return;
  binding_.set(typed.empty() ? std::nullopt : std::optional<Value>(typed));
}

}  // namespace fb
