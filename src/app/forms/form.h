#pragma once

#include "app/forms/field_binding.h"
#include "app/forms/field_rules.h"

namespace fb {

/// The rows of those fields of the parts that have an effect and belong to `group`.
std::vector<QWidget*> field_rows(Page& page, std::initializer_list<PartRef> parts, FieldGroup group);

void add_main_fields(Page& page, std::initializer_list<PartRef> parts);

/// Adds a fold for each other group in which a part has fields. `more` ends the fold of its rarely used ones.
void add_folded_fields(Page& page, PartRef part, const std::function<QWidget*()>& more = {});

/// Adds a row for each field of a part that is not in the world.
void add_draft_fields(Page& page, const FormSubject& draft);

/// What decides the controls of a part's form. While it stays the same, the form need only be refreshed.
QStringList form_shape(const Part& part);

}  // namespace fb
