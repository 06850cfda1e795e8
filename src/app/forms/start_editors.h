#pragma once

#include "app/forms/field_binding.h"

namespace fb {

// Editors of where a body starts, and how fast.

/// For `position.on`: chooses between coordinates, a track and an end.
QWidget* placing_editor(const FieldBinding& binding);
/// Both show the velocity however it is written, and write it their own way.
QWidget* components_editor(const FieldBinding& velocity);
QWidget* polar_editor(const FieldBinding& velocity);

}  // namespace fb
