#pragma once

#include <QList>
#include <QPen>
#include <QWidget>
#include <functional>
#include <memory>
#include <vector>

namespace fb {

struct PlotLine {
  QPen pen;
  QList<QPointF> points;  ///< as fractions of the axes
};

void draw_plot_lines(QPainter& painter, const std::vector<PlotLine>& lines, const QRectF& area);

/// The back end of a Plot: a widget that draws lines, between what the plot paints beneath and above them.
class PlotCanvas {
 public:
  struct Layers {
    std::function<void(QPainter&)> beneath;
    std::function<void(QPainter&)> above;
  };

  virtual ~PlotCanvas() = default;

  [[nodiscard]] virtual QWidget& widget() = 0;
  /// Where the lines go. What lies beneath is painted anew, and may then be kept as pixels if `may_cache`.
  virtual void set_area(const QRectF& area, bool may_cache) = 0;
  virtual void set_lines(std::vector<PlotLine> lines, bool may_cache) = 0;
  [[nodiscard]] virtual QList<QPointF> points_of(std::size_t line) const = 0;
  virtual void redraw() = 0;
};

/// That of Qt Charts on the desktop, and one that needs only QPainter in a browser.
std::unique_ptr<PlotCanvas> make_plot_canvas(QWidget& parent, PlotCanvas::Layers layers);

}  // namespace fb
