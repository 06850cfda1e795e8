#include "app/features/export/pictures.h"

#include <QBuffer>
#include <QPainter>

#include "app/style/theme.h"

namespace fb {

QImage raster_of(const Picture& picture) {
  QImage image(2 * picture.size, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  image.fill(theme().surface);
  QPainter painter(&image);
  picture.paint(painter);
  return image;
}

std::string png_bytes(const Picture& picture) {
  QBuffer buffer;
  raster_of(picture).save(&buffer, "PNG");
  return buffer.data().toStdString();
}

}  // namespace fb
