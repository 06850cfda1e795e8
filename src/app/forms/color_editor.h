#pragma once

#include "app/forms/field_binding.h"

namespace fb {

/// Swatches of the bodies' colours, and an entry for any other.
QWidget* color_editor(const FieldBinding& binding);

}  // namespace fb
