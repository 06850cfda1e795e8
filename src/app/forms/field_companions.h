#pragma once

#include "app/forms/field_binding.h"

class QLayout;

namespace fb {

/// Adds what goes under a field of the world: another way to set it, an offer or a warning. Most have none.
void add_companions(QLayout& column, const FieldBinding& binding);

}  // namespace fb
