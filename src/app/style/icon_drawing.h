#pragma once

#include <QColor>
#include <QImage>
#include <QString>

namespace fb {

/// resources/icons/NAME.svg in one colour. A browser has no Qt Svg, and scales a picture that the build made of it.
QImage draw_icon(const QString& name, int pixels, const QColor& color);

}  // namespace fb
