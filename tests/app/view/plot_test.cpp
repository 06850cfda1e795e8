#include "app/view/plot.h"

#include <gtest/gtest.h>

#include <QImage>

namespace fb {
namespace {

// A pen 2 px wide has dashes of 8 px, every 12 px, however short the pieces of the line are.
TEST(Plot, DashesRunOnEvenlyThroughManySamples) {
  std::vector<double> xs(301);
  for (std::size_t index = 0; index < xs.size(); ++index) xs[index] = static_cast<double>(index);
  const std::vector<double> ys(xs.size(), 0.45);
  Plot plot;
  plot.resize(700, 200);
  plot.show();
  plot.set_axes({0, 300}, {0, 1}, "s");
  plot.set_curves({{xs, ys, {std::nan(""), 0}, Qt::magenta, Stroke::Dashes}});
  const QImage image = plot.grab().toImage();
  const QPointF start = plot.point_at({0, 0.45});
  const auto is_inked = [&](double along) {
    const QColor seen = image.pixelColor(static_cast<int>(start.x() + along), static_cast<int>(start.y()));
    return seen.red() - seen.green() > 100;
  };
  for (int dash = 0; dash < 50; ++dash) {
    EXPECT_TRUE(is_inked(12 * dash + 4)) << dash;
    EXPECT_FALSE(is_inked(12 * dash + 10)) << dash;
  }
  EXPECT_EQ(plot.drawn_points(0).size(), 301);
}

}  // namespace
}  // namespace fb
