#include <QPainter>
#include <QPixmap>
#include <utility>

#include "app/view/plot_canvas.h"

namespace fb {
namespace {

class PaintedCanvas : public QWidget, public PlotCanvas {
 public:
  PaintedCanvas(QWidget& parent, Layers layers) : QWidget(&parent), layers_(std::move(layers)) {
    setAttribute(Qt::WA_OpaquePaintEvent);
  }

  QWidget& widget() override { return *this; }

  void set_area(const QRectF& area, bool may_cache) override {
    area_ = area;
    may_cache_ = may_cache;
    cache_ = {};
    update();
  }

  void set_lines(std::vector<PlotLine> lines, bool may_cache) override {
    lines_ = std::move(lines);
    if (std::exchange(caches_lines_, may_cache) || may_cache) cache_ = {};
    update();
  }

  [[nodiscard]] QList<QPointF> points_of(std::size_t line) const override { return lines_.at(line).points; }

  void redraw() override { update(); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (may_cache_ && (cache_.isNull() || cache_.devicePixelRatio() != devicePixelRatioF())) fill_cache();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    may_cache_ ? painter.drawPixmap(0, 0, cache_) : layers_.beneath(painter);
    if (!may_cache_ || !caches_lines_) draw_plot_lines(painter, lines_, area_);
    layers_.above(painter);
  }

 private:
  void fill_cache() {
    cache_ = QPixmap(size() * devicePixelRatioF());
    cache_.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&cache_);
    painter.setRenderHint(QPainter::Antialiasing);
    layers_.beneath(painter);
    if (caches_lines_) draw_plot_lines(painter, lines_, area_);
  }

  Layers layers_;
  QRectF area_;
  std::vector<PlotLine> lines_;
  bool may_cache_ = false;
  bool caches_lines_ = false;
  QPixmap cache_;
};

}  // namespace

std::unique_ptr<PlotCanvas> make_plot_canvas(QWidget& parent, PlotCanvas::Layers layers) {
  return std::make_unique<PaintedCanvas>(parent, std::move(layers));
}

}  // namespace fb
