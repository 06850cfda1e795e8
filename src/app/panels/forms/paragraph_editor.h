#pragma once

#include <QPlainTextEdit>

#include "app/panels/forms/field_binding.h"

namespace fb {

/// Several lines of plain text, which count when the focus leaves.
class ParagraphEditor : public QPlainTextEdit {
 public:
  explicit ParagraphEditor(const FieldBinding& binding);

 protected:
  void focusOutEvent(QFocusEvent* event) override;

 private:
  FieldBinding binding_;
};

}  // namespace fb
