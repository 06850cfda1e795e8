#pragma once

#include "app/style/theme.h"

// Choices that last from one start of the app to the next.
namespace fb {

ThemeChoice preferred_theme();
/// Applies it too.
void prefer_theme(ThemeChoice choice);

}  // namespace fb
