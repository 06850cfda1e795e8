#include <QChartView>
#include <QGraphicsLayout>
#include <QGraphicsRectItem>
#include <QLineSeries>
#include <QValueAxis>
#include <algorithm>
#include <utility>

#include "app/view/plot_canvas.h"

namespace fb {
namespace {

/// Qt Charts fills a dashed line as one shape, which takes tens of milliseconds for a long one.
class DashedLines : public QGraphicsRectItem {
 public:
  explicit DashedLines(QChart& chart) : QGraphicsRectItem(&chart) { setZValue(100); }

  void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
    draw_plot_lines(*painter, lines, rect());
  }

  std::vector<PlotLine> lines;
};

/// The chart's own axes always run from 0 to 1 and are hidden, because they mislabel very small and very large spans.
class ChartCanvas : public QChartView, public PlotCanvas {
 public:
  ChartCanvas(QWidget& parent, Layers layers)
      : QChartView(&parent), layers_(std::move(layers)), dashed_(new DashedLines(*chart())) {
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(QFrame::NoFrame);
    setViewportUpdateMode(FullViewportUpdate);
    setFocusPolicy(Qt::NoFocus);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({});
    chart()->setMinimumSize(1, 1);
    for (const auto side : {Qt::AlignBottom, Qt::AlignLeft}) {
      auto* axis = new QValueAxis;
      axis->setRange(0, 1);
      axis->setVisible(false);
      chart()->addAxis(axis, side);
    }
  }

  QWidget& widget() override { return *this; }

  void set_area(const QRectF& area, bool may_cache) override {
    chart()->setPlotArea(area);
    dashed_->setRect(area);
    setCacheMode(may_cache ? CacheBackground : CacheNone);
    resetCachedContent();
    viewport()->update();
  }

  void set_lines(std::vector<PlotLine> lines, bool may_cache) override {
    keep_series(lines.size());
    for (QGraphicsItem* item : chart()->childItems())
      item->setCacheMode(may_cache ? QGraphicsItem::DeviceCoordinateCache : QGraphicsItem::NoCache);
    dashed_->lines.assign(lines.size(), {});
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (lines[index].pen.style() != Qt::SolidLine) std::swap(lines[index], dashed_->lines[index]);
      series_[index]->setPen(lines[index].pen);
      series_[index]->replace(lines[index].points);
    }
    dashed_->setVisible(
        std::ranges::any_of(dashed_->lines, [](const PlotLine& line) { return !line.points.isEmpty(); }));
    dashed_->update();
    viewport()->update();
  }

  [[nodiscard]] QList<QPointF> points_of(std::size_t line) const override {
    return series_.at(line)->points() + dashed_->lines.at(line).points;
  }

  void redraw() override { viewport()->update(); }

 protected:
  void drawBackground(QPainter* painter, const QRectF& /*exposed*/) override { layers_.beneath(*painter); }
  void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override { layers_.above(*painter); }

 private:
  void keep_series(std::size_t count) {
    for (; series_.size() > count; series_.pop_back()) {
      chart()->removeSeries(series_.back());
      delete series_.back();
    }
    while (series_.size() < count) {
      chart()->addSeries(series_.emplace_back(new QLineSeries));
      for (QAbstractAxis* axis : chart()->axes()) series_.back()->attachAxis(axis);
    }
  }

  Layers layers_;
  DashedLines* dashed_;
  std::vector<QLineSeries*> series_;
};

}  // namespace

std::unique_ptr<PlotCanvas> make_plot_canvas(QWidget& parent, PlotCanvas::Layers layers) {
  return std::make_unique<ChartCanvas>(parent, std::move(layers));
}

}  // namespace fb
