#pragma once

#include "app/forms/field_binding.h"

// Editors of fields that hold lists. Each is built for the list's present length.
namespace fb {

QWidget* quantities_editor(const FieldBinding& binding);
QWidget* bodies_editor(const FieldBinding& binding);
QWidget* ends_editor(const FieldBinding& binding);
QWidget* polyline_editor(const FieldBinding& binding);
QWidget* segments_editor(const FieldBinding& binding);
QWidget* marks_editor(const FieldBinding& binding);
QWidget* pairs_editor(const FieldBinding& binding);
QWidget* elements_editor(const FieldBinding& binding);
QWidget* assignments_editor(const FieldBinding& binding);
QWidget* burst_editor(const FieldBinding& binding);
QWidget* sliders_editor(const FieldBinding& binding);

/// A chip for each name, which is lit while `is_on`, and calls `toggle` when it is tapped.
QWidget* switch_chips(Page& page, const QString& label, const QStringList& names,
                      const std::function<bool(std::size_t)>& is_on, const std::function<void(std::size_t)>& toggle);

}  // namespace fb
