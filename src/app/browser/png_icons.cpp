#include <QPainter>

#include "app/style/icon_drawing.h"

namespace fb {

QImage draw_icon(const QString& name, int pixels, const QColor& color) {
  QImage image = QImage(QStringLiteral(":/icons/%1.png").arg(name))
                     .convertToFormat(QImage::Format_ARGB32_Premultiplied)
                     .scaled(pixels, pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  QPainter painter(&image);
  painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
  painter.fillRect(image.rect(), QColor(color.rgb()));
  return image;
}

}  // namespace fb
