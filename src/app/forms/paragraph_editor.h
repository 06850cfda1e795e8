#pragma once

#include <QPlainTextEdit>

#include "app/forms/field_binding.h"

namespace fb {

/// Several lines of plain text, which count when the typing pauses or the focus leaves.
class ParagraphEditor : public QPlainTextEdit {
 public:
  explicit ParagraphEditor(const FieldBinding& binding);

 protected:
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void commit();

  FieldBinding binding_;
};

}  // namespace fb
