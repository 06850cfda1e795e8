#pragma once

#include <QStringList>

#include "app/style/theme.h"

// Choices that last from one start of the app to the next.
namespace fb {

ThemeChoice preferred_theme();
/// Applies it too.
void prefer_theme(ThemeChoice choice);

/// The choices for new bodies and worlds, as a part that a form can edit.
Part preferred_defaults();
void prefer_defaults(const Part& defaults);

/// What a new body and a new world start as.
Part preferred_body();
World preferred_world();

/// Where the browser build is published, for links to begin with. Empty until the user gives it.
QString link_address();
void set_link_address(const QString& address);

/// The paths of the last few files that were opened or saved, the latest first.
QStringList recent_worlds();
void remember_recent_world(const QString& path);

}  // namespace fb
