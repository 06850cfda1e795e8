#pragma once

#include "app/forms/field_binding.h"

namespace fb {

/// A field's label and the editor that suits its type, with a place for the reason of a refusal.
QWidget* field_row(Page& page, const FormSubject& subject, const Field& field);

/// An editor with a caption at its left, in line with the rows of fields.
QWidget* captioned(const QString& caption, QWidget* editor);

}  // namespace fb
