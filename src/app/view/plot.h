#pragma once

#include <QColor>
#include <QWidget>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "app/view/plot_data.h"

namespace fb {

enum class Stroke { Line, Dashes, Dots };

struct PlotCurve {
  std::span<const double> xs;
  std::span<const double> ys;
  Vec2 head;  ///< the point that follows the samples, drawn as a dot
  QColor color;
  Stroke stroke = Stroke::Line;
};

/// Curves on a grid. Taps and drags pass through it.
class Plot : public QWidget {
  Q_OBJECT

 public:
  explicit Plot(QWidget* parent = nullptr);
  ~Plot() override;

  /// `across_unit` follows the last number of that axis.
  void set_axes(Interval across, Interval up, const std::string& across_unit);
  void set_curves(const std::vector<PlotCurve>& curves);
  /// A crosshair through these points, or none.
  void set_marks(const std::vector<Vec2>& marks);
  /// An upright line that stays, or none.
  void set_marked_x(std::optional<double> x);

  /// Where a point of the data is, in this widget.
  [[nodiscard]] QPointF point_at(Vec2 point) const;
  /// The points that the canvas holds for a curve, as fractions of the axes.
  [[nodiscard]] QList<QPointF> drawn_points(std::size_t curve) const;

 signals:
  /// The curves should be given again, to be thinned for the new size.
  void resized();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  class View;
  std::unique_ptr<View> view_;
};

}  // namespace fb
