#pragma once

#include <QPointF>
#include <QRectF>

#include "geometry/vec2.h"

namespace fb {

/// Maps the world, y up, to pixels, y down. The scene stays in pixels because Qt's own transforms overflow far from the
/// origin and at extreme zoom.
class Camera {
 public:
  [[nodiscard]] QPointF to_screen(Vec2 point) const;
  [[nodiscard]] Vec2 to_world(QPointF pixel) const;
  /// Pixels for each unit of length.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] QRectF viewport() const { return {QPointF(), size_}; }
  [[nodiscard]] Box visible() const;

  /// Keeps the centre.
  void resize(QSizeF size) { size_ = size; }
  void pan(QPointF pixels);
  /// Keeps the point under `pivot` where it is.
  void zoom(double factor, QPointF pivot);
  /// Fits `box` into a part of the viewport.
  void frame(const Box& box, const QRectF& area);

  /// The camera `fraction` of the way to `target`.
  [[nodiscard]] Camera toward(const Camera& target, double fraction) const;

  friend bool operator==(const Camera&, const Camera&) = default;

 private:
  [[nodiscard]] double usable_scale(double wanted) const;

  Vec2 centre_;
  double scale_ = 80;
  QSizeF size_{800, 600};
};

/// A vector with y turned over, between the world's directions and the screen's.
inline QPointF on_screen(Vec2 vector) { return {vector.x, -vector.y}; }
inline Vec2 in_world(QPointF pixels) { return {pixels.x(), -pixels.y()}; }
inline double length_of(QPointF pixels) { return norm(in_world(pixels)); }
inline QPointF unit_of(QPointF pixels) { return on_screen(direction(in_world(pixels))); }
/// A quarter turn anticlockwise as the user sees it.
inline QPointF turned_left(QPointF pixels) { return {pixels.y(), -pixels.x()}; }

}  // namespace fb
