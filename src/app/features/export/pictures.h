#pragma once

#include <QImage>
#include <functional>
#include <string>

class QPainter;

namespace fb {

/// Something to save as an image.
struct Picture {
  QSize size;
  std::function<void(QPainter&)> paint;
};

/// At twice its size in pixels, to stay sharp on paper.
QImage raster_of(const Picture& picture);
std::string png_bytes(const Picture& picture);
/// Not in a browser, which has no Qt Svg.
std::string svg_bytes(const Picture& picture);

}  // namespace fb
