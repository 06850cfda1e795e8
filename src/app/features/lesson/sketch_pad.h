#pragma once

#include <QWidget>
#include <optional>
#include <vector>

namespace fb {

/// Axes without numbers, on which a finger sketches a quantity from the start of a run to its stop.
class SketchPad : public QWidget {
  Q_OBJECT

 public:
  static constexpr std::size_t columns = 48;

  explicit SketchPad(const QString& title, QWidget* parent = nullptr);

  /// In the middle of each column, from −1 to 1. Nothing until nearly all the time has been drawn over.
  [[nodiscard]] std::optional<std::vector<double>> heights() const;
  /// Draws the true curve beside the sketch and as large, and takes no more strokes.
  void compare_with(std::vector<double> truth);
  void clear();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QRectF area() const;
  [[nodiscard]] QPointF point_of(std::size_t column, double height) const;

  std::vector<std::optional<double>> heights_{columns};
  std::vector<double> truth_;
  QPointF last_;
};

}  // namespace fb
