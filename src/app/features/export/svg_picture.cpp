#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include "app/features/export/pictures.h"

namespace fb {

std::string svg_bytes(const Picture& picture) {
  QBuffer buffer;
  QSvgGenerator svg;
  svg.setOutputDevice(&buffer);
  svg.setSize(picture.size);
  svg.setViewBox(QRect({}, picture.size));
  svg.setTitle(QStringLiteral("Freebody"));
  svg.setDescription({});
  QPainter painter(&svg);
  picture.paint(painter);
  painter.end();
  return buffer.data().toStdString();
}

}  // namespace fb
