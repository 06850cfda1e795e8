#pragma once

#include <QBoxLayout>
#include <QColor>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/view/plot.h"

namespace fb {

struct ChartCurve {
  QString name;  ///< for the legend; it may be empty
  std::vector<double> xs;
  std::vector<double> ys;  ///< a line breaks where they are not finite
  std::function<QColor()> color;
  Stroke stroke = Stroke::Line;
};

struct Chart {
  QString title;
  std::string across_unit;
  std::vector<ChartCurve> curves;
  std::optional<double> marked_x;
  /// What the upright axis shows, if not all.
  std::optional<Interval> up;
};

/// From the first member of a family, at 0, to the last, at 1.
QColor family_color(double share);

/// Cards with the charts of an analysis, side by side or one above another.
class ChartStrip : public QWidget {
  Q_OBJECT

 public:
  explicit ChartStrip(QBoxLayout::Direction direction, QWidget* parent = nullptr);

  void set_charts(const std::vector<Chart>& charts);
  [[nodiscard]] const std::vector<Chart>& charts() const { return charts_; }

 private:
  class ChartCard;

  std::vector<Chart> charts_;
  std::vector<ChartCard*> cards_;
};

}  // namespace fb
