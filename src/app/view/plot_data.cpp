#include "app/view/plot_data.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "app/style/numbers.h"

namespace fb {
namespace {

/// Consecutive points in one column of pixels. Their first, lowest, highest and last draw the same as all of them.
struct PixelColumn {
  double column = 0;
  std::array<QPointF, 4> kept;
  bool falls = false;  ///< whether the lowest came after the highest

  PixelColumn(double index, QPointF point) : column(index), kept{point, point, point, point} {}

  void add(QPointF point) {
    if (point.y() < kept[1].y()) {
      kept[1] = point;
      falls = true;
    }
    if (point.y() > kept[2].y()) {
      kept[2] = point;
      falls = false;
    }
    kept[3] = point;
  }

  void append_to(QList<QPointF>& points) const {
    for (const QPointF point : {kept[0], kept[falls ? 2 : 1], kept[falls ? 1 : 2], kept[3]}) {
      if (points.isEmpty() || points.last() != point) points.append(point);
    }
  }
};

}  // namespace

void Interval::include(std::span<const double> values) {
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
}

Interval axis_around(Interval data) {
  const double size = std::max(std::abs(data.low), std::abs(data.high));
  if (data.low > data.high || size == 0 || !std::isfinite(data.high - data.low)) return {-1, 1};
  if (data.high - data.low < 1e-7 * size) data = {std::min(0.0, 1.25 * data.low), std::max(0.0, 1.25 * data.high)};
  const double margin = (data.high - data.low) / 25;
  return {data.low - margin, data.high + margin};
}

std::vector<double> ticks_on(Interval axis, int most) {
  std::vector<double> ticks;
  const double step = round_step((axis.high - axis.low) / std::max(most, 2));
  const double first = std::ceil(axis.low / step - 1e-9);
  for (int index = 0; index <= most && (first + index) * step <= axis.high + 1e-9 * step; ++index) {
    ticks.push_back((first + index) * step);
  }
  return ticks;
}

QList<QPointF> decimate(std::span<const double> xs, std::span<const double> ys, Interval across, Interval up,
                        int pixels_across) {
  QList<QPointF> points;
  std::optional<PixelColumn> run;
  for (std::size_t index = 0; index < std::min(xs.size(), ys.size()); ++index) {
    const QPointF point(across.fraction(xs[index]), up.fraction(ys[index]));
    if (!std::isfinite(point.x()) || !std::isfinite(point.y())) continue;
    const double column = std::floor(point.x() * pixels_across);
    if (run && run->column == column) {
      run->add(point);
      continue;
    }
    if (run) run->append_to(points);
    run.emplace(column, point);
  }
  if (run) run->append_to(points);
  return points;
}

}  // namespace fb
