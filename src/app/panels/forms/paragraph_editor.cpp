#include "app/panels/forms/paragraph_editor.h"

#include "app/style/label.h"

namespace fb {

ParagraphEditor::ParagraphEditor(const FieldBinding& binding) : binding_(binding) {
  setAccessibleName(binding.label());
  setTabChangesFocus(true);
  setFixedHeight(128);
  binding.page().follow_world([this] {
    const QString held = to_qt(binding_.get<std::string>());
    if (!hasFocus() && held != toPlainText()) setPlainText(held);
  });
}

void ParagraphEditor::focusOutEvent(QFocusEvent* event) {
  QPlainTextEdit::focusOutEvent(event);
  const std::string typed = toPlainText().toStdString();
  if (!isVisible() || typed == binding_.get<std::string>()) return;
  binding_.set(typed.empty() ? std::nullopt : std::optional<Value>(typed));
}

}  // namespace fb
