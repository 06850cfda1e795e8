#pragma once

#include <QStringList>
#include <initializer_list>

#include "app/panels/forms/page.h"
#include "model/world.h"

namespace fb {

/// Adds the rows of the parts' everyday fields.
void add_main_fields(Page& page, std::initializer_list<PartRef> parts);

/// Adds a row that unfolds their rarely used fields, if they have any, but for the one with the key `shown_elsewhere`.
void add_folded_fields(Page& page, std::initializer_list<PartRef> parts, std::string_view shown_elsewhere = {});

/// What decides the controls of a part's form. While it stays the same, the form need only be refreshed.
QStringList form_shape(const Part& part);

}  // namespace fb
