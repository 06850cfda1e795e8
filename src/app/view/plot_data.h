#pragma once

#include <QList>
#include <QPointF>
#include <span>
#include <vector>

#include "geometry/vec2.h"

// From samples to what a plot draws.
namespace fb {

struct Interval {
  double low = infinity;
  double high = -infinity;

  /// Widens it to hold the finite ones among `values`.
  void include(std::span<const double> values);
  /// 0 at `low` and 1 at `high`.
  [[nodiscard]] double fraction(double value) const { return (value - low) / (high - low); }
};

/// An axis for data that spans `data`. It is never empty, and rounding error in a constant does not fill it.
Interval axis_around(Interval data);

/// At most `most` round values within an axis.
std::vector<double> ticks_on(Interval axis, int most);

/// The samples as fractions of the axes, thinned to what `pixels_across` can show without losing a peak. Samples that
/// are not finite are left out.
QList<QPointF> decimate(std::span<const double> xs, std::span<const double> ys, Interval across, Interval up,
                        int pixels_across);

}  // namespace fb
