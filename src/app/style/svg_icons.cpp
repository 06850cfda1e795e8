#include <QFile>
#include <QPainter>
#include <QSvgRenderer>

#include "app/style/icon_drawing.h"

namespace fb {

QImage draw_icon(const QString& name, int pixels, const QColor& color) {
  QImage image(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  if (QFile file(QStringLiteral(":/resources/icons/%1.svg").arg(name)); file.open(QIODevice::ReadOnly)) {
    QPainter painter(&image);
    QSvgRenderer(file.readAll().replace("currentColor", color.name().toLatin1())).render(&painter);
  }
  return image;
}

}  // namespace fb
