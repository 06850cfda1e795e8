#pragma once

#include <QString>

#include "app/style/theme.h"

namespace fb {

/// resources/style.qss in a theme's colours: the look of the stock widgets that we do not paint ourselves.
QString style_sheet(const Theme& colors);

}  // namespace fb
