#include "app/features/links/qr_code.h"

#include <QPainter>
#include <QtMath>
#include <algorithm>
#include <memory>
#include <utility>

#ifndef Q_OS_WASM
#include <qrencode.h>
#endif

namespace fb {

QImage qr_code([[maybe_unused]] const std::string& text) {
#ifdef Q_OS_WASM
  return {};
#else
  constexpr int border = 4;
  // The least correction gives the largest squares, and a screen has no smudges.
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_L),
                                                             QRcode_free);
  if (!code) return {};
  QImage image(code->width + 2 * border, code->width + 2 * border, QImage::Format_Grayscale8);
  image.fill(Qt::white);
  for (int square = 0; square < code->width * code->width; ++square) {
    if ((code->data[square] & 1) != 0)
      image.setPixelColor(border + square % code->width, border + square / code->width, Qt::black);
  }
  return image;
#endif
}

QrView::QrView(QImage code) : code_(std::move(code)) { setAccessibleName(tr("QR code")); }

void QrView::set_code(QImage code) {
  code_ = std::move(code);
  updateGeometry();
  update();
}

int QrView::pixels_across(int room) const {
  return code_.isNull() ? 0 : std::max(1, qFloor(room * devicePixelRatio() / code_.width())) * code_.width();
}

int QrView::heightForWidth(int width) const { return qCeil(pixels_across(width) / devicePixelRatio()); }

void QrView::paintEvent(QPaintEvent* /*event*/) {
  const int side = pixels_across(std::min(width(), height()));
  QImage shown = code_.scaled(side, side);
  shown.setDevicePixelRatio(devicePixelRatio());
  QPainter(this).drawImage(qRound((width() - side / devicePixelRatio()) / 2), 0, shown);
}

}  // namespace fb
