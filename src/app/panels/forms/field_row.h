#pragma once

#include "app/panels/forms/page.h"
#include "model/world.h"

namespace fb {

/// A field's label and the editor that suits its type, with a place for the reason of a refusal.
QWidget* field_row(Page& page, PartRef part, const Field& field);

}  // namespace fb
