#pragma once

#include <QAbstractSlider>

namespace fb {

/// A horizontal slider for fingers: the knob jumps to wherever the row is touched.
class Slider : public QAbstractSlider {
  Q_OBJECT

 public:
  explicit Slider(const QString& name, QWidget* parent = nullptr);

  /// Where the knob is when it stands `fraction` of the way along.
  [[nodiscard]] QPointF point_at(double fraction) const;
  /// From 0 to 1.
  [[nodiscard]] double fraction() const;
  /// Moves the knob, unless a finger holds it, without emitting `moved`.
  void show_fraction(double fraction);

  [[nodiscard]] QSize sizeHint() const override;

 signals:
  /// By the user.
  void moved(double fraction);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void follow(const QMouseEvent& event);
};

}  // namespace fb
